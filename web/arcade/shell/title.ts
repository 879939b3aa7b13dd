const parts: { alert: string | undefined; page: string | undefined } = { alert: undefined, page: undefined };

/** Changes a part of the tab's title. The alert comes first, since a tab shows only the first few words. */
export function changeTitle(change: Partial<typeof parts>): void {
  const { alert, page } = Object.assign(parts, change);
  document.title = [alert, page !== 'Gridcade' && page, 'Gridcade'].filter(Boolean).join(' · ');
}
