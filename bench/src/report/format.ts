/** A figure that could not be had shows as a dash, and one that does not apply as nothing. */
function formatter(options: Intl.NumberFormatOptions, suffix = "") {
  const { format } = new Intl.NumberFormat("en", options);
  return (value: number | undefined) => {
    if (value === undefined) return "";
    return Number.isFinite(value) ? format(value) + suffix : "-";
  };
}

export const whole = formatter({ maximumFractionDigits: 0 });
export const figure = formatter({ maximumSignificantDigits: 3 });
export const ratio = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 }, "x");
export const percent = formatter({ style: "percent" });

export const plural = (count: number, one: string, many = `${one}s`) =>
  `${whole(count)} ${count === 1 ? one : many}`;
