import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** `gridcade mcp` in a process of its own, driven by the SDK's client. */
export async function startAgent(args: string[], env: Record<string, string> = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ['dist/src/main.js', 'mcp', ...args],
    env,
    stderr: 'pipe',
  });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);

  async function call(name: string, input: object = {}, signal?: AbortSignal) {
    const result = await client.callTool({ name, arguments: { ...input } }, { signal });
    const [{ text }] = result.content as { text: string }[];
    return { ...(result.structuredContent as any), text, isError: result.isError ?? false };
  }

  return {
    client,
    /** Calls a tool that must succeed. */
    async use(name: string, input?: object, signal?: AbortSignal) {
      const result = await call(name, input, signal);
      if (result.isError) throw new Error(result.text);
      return result;
    },
    /** Calls a tool that must fail, and returns what it says. */
    async errorOf(name: string, input?: object): Promise<string> {
      const { isError, text } = await call(name, input);
      if (!isError) throw new Error(`It did not fail: ${text}`);
      return text;
    },
    close: () => client.close(),
  };
}

export type Agent = Awaited<ReturnType<typeof startAgent>>;
