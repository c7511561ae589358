import { parseAccept } from "hono/utils/accept";
import { Problem } from "../http/problem.ts";

/** The type of the answers that stream. */
export const NDJSON = "application/x-ndjson";

/** The offered type that the caller likes best: the first if it does not mind, else a 406. */
export function negotiate<Type extends string>(request: Request, offers: readonly Type[]): Type {
  const wishes = parseAccept(request.headers.get("accept") || "*/*");
  const refused = wishes.filter(({ q }) => q === 0).map(({ type }) => type.toLowerCase());
  for (const { type, q } of wishes) {
    const wish = type.toLowerCase();
    const matches = (offer: string): boolean =>
      wish === offer || wish === "*/*" || wish === offer.replace(/\/.*/, "/*");
    const offer = offers.find((offer) => q > 0 && matches(offer) && !refused.includes(offer));
    if (offer) return offer;
  }
  throw new Problem("not-acceptable", `Accept one of: ${offers.join(", ")}.`);
}
