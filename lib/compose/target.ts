import { composer } from "../destinations/composer/destination.ts";
import type { Destination, Dialect } from "../destinations/destination.ts";
import { DESTINATIONS } from "../destinations/destinations.ts";
import { forbiddenPings } from "../destinations/mentions.ts";
import type { Host } from "../forms/host.ts";
import { COLUMNS } from "../forms/limits.ts";
import { SecretMasker } from "../log/secret_masker.ts";
import type { Syntax } from "../markdown/document/syntax.ts";
import { type Unit, UNITS } from "../text/units.ts";
import type { ComposeSettings } from "./request.ts";

/** A call's settings, resolved against its destination and host. It never changes. */
export interface Target extends Omit<ComposeSettings, "limit" | "unit" | "terminalColumns"> {
  limit: number;
  unit: Unit;
  unitName: ComposeSettings["unit"];
  columns: number;
  /** Whether items are fitted to the destination. It is false without `to`. */
  adapt: boolean;
  destination: Destination;
  host: Host;
  /** Set where pictures cannot be uploaded, so that diagrams are drawn as text. */
  textDiagrams?: boolean;
  /** Set where messages have been posted already, so that a host's error is not thrown. */
  hostErrorIsDefect?: boolean;
  /** How many diagrams are drawn, where that is not the usual number. */
  maxDiagrams?: number;
  /** Set for a terminal in which links can be clicked. */
  hyperlinks?: boolean;
}

/** A target, and how text is read and written for it. */
export interface Route extends Target {
  syntax: Syntax;
  dialect: Dialect;
  caps: Record<string, number>;
  /** Matches the first character of each mention that must notify nobody. */
  pings: RegExp | undefined;
  /** Whether each message goes on from the last, so that nothing is repeated at its start. */
  continuous: boolean;
  /** Whether the text has no markup, and its parts join back exactly. */
  plain: boolean;
}

const PLAIN: Dialect = {
  write: (block) => block.kind === "code" ? block.code : "",
  between: () => "",
  styles: 0,
};

/** Resolves a call's settings. */
export function targetFor(settings: ComposeSettings, host: Host): Target {
  const named = settings.to && DESTINATIONS[settings.to];
  const columns = settings.terminalColumns ?? (named?.isTerminal && host.terminalColumns) ??
    named?.columns ?? host.terminalColumns ?? COLUMNS.default;
  const destination = named ?? composer;
  return {
    ...settings,
    limit: settings.limit ?? destination.limit,
    unit: UNITS[settings.unit],
    unitName: settings.unit,
    columns,
    adapt: settings.adapt && named !== undefined,
    destination,
    host,
  };
}

/** Returns a new masker of the secrets that an answer for this target must not show. */
export function maskerFor({ secrets, detectSecrets }: Target): SecretMasker {
  return new SecretMasker({ secrets, detect: detectSecrets && "answer" });
}

/** Returns how text is read and written for a target. Unadapted text stays as it is typed. */
export function routeFor(target: Target, { plain = false } = {}): Route {
  const { adapt, destination, limit } = target;
  const { syntax, dialect, caps = {}, isTerminal } = adapt ? destination : composer;
  const pings = forbiddenPings(destination, target.mentions);
  // The caller's own converter may show a link's label as text.
  const typed = syntax?.typed && { labelsPing: !adapt, ...syntax.typed, pings };
  return {
    ...target,
    syntax: { mends: true, sliceLength: Math.max(limit, 64), ...syntax, typed },
    dialect: plain ? PLAIN : dialect(target),
    caps,
    pings,
    continuous: isTerminal === true,
    plain,
  };
}
