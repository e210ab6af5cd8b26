import { splitUrls } from "@quorate/cli/text";

/** Checks what was typed after each --url. An error never repeats it: it may hold a password. */
export function parseUrls(typed: readonly string[]): string[] {
  return splitUrls(typed).map((text, index) => {
    const url = URL.canParse(text) ? new URL(text) : undefined;
    const plain = url?.hostname && /^(\/\d*)?$/.test(url.pathname + url.search + url.hash);
    if (plain && /^rediss?:$/.test(url.protocol)) return url.href;
    throw new Error(
      `--url number ${index + 1} is not a Redis URL. Write redis://host:6379, with a password ` +
        "(percent-encoded) before the host and a database number after it if you need them.",
    );
  });
}
