// A game's rules bring zod, which would try `eval` and so breach the page's security policy. It reads this as it loads.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
