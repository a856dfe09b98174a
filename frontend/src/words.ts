/** Small pieces of English sentences. */

export const counted = (count: number, thing: string) => `${count} ${thing}${count === 1 ? "" : "s"}`;

export const listed = (items: readonly string[]) => new Intl.ListFormat("en-GB").format(items);
