import type { ApolloServerPlugin } from '@apollo/server';

/**
 * A client that asks for `application/json` alone takes any status but 200 for a failure of the transport, and
 * would not read why its document was refused. So GraphQL over HTTP wants 200 for it, where Apollo answers 400.
 */
export const plainJsonStatus: ApolloServerPlugin = {
  requestDidStart: () =>
    Promise.resolve({
      willSendResponse: ({ request, source, response: { http } }) => {
        const asksForPlainJson = request.http?.headers.get('accept') === 'application/json';
        if (asksForPlainJson && source && http.status === 400) http.status = 200;
        return Promise.resolve();
      },
    }),
};
