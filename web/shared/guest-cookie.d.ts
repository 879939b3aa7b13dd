export function tokenFromCookie(): Promise<string>;
export function copyToCookie(token: string): void;
