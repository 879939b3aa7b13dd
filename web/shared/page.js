/** Lets `render` fill the page, or says why it could not. */
export async function mount(render) {
  const page = document.getElementById('page');
  try {
    await render(page);
  } catch (error) {
    page.querySelector('.notice').textContent = `The page could not start. ${error.message}`;
  }
}
