// @ts-check
import { Failure, send } from "./api.js";
import { shownIn } from "./drafts.js";
import { optionFields, requestFor } from "./request.js";
import { currentTab, state, tryAgain, update, watch } from "./state.js";

/**
 * @typedef {import("../../../lib/forms/result.ts").RenderResult} RenderResult
 * @typedef {import("../../../lib/compose/compose.ts").ComposeResult} ComposeResult
 * @typedef {import("../preview/node.ts").PreviewNode[]} Preview
 *
 * @typedef {object} Outcome What came of one input: a result or a failure.
 * @property {import("./state.js").MenuTab} [tab]
 * @property {import("./state.js").Options} options Those that it was made with.
 * @property {import("./request.js").Request} [request]
 * @property {RenderResult | ComposeResult} [result]
 * @property {Preview[]} [previews] One for each message, as far as the service would draw them.
 * @property {Failure} [failure]
 */

const TYPING_PAUSE_MS = 200;
const OVERDUE_MS = 8000;

/** Keeps `state.outcome` that of the present input. Work for an earlier input is dropped. */
export function followInput() {
  let latest = new AbortController();
  let pause = 0;
  const input = () => {
    const tab = currentTab();
    return [tab, tab && shownIn(tab), state.options, state.token, state.attempt];
  };
  watch(input, () => {
    latest.abort();
    clearTimeout(pause);
    const { signal } = latest = new AbortController();
    const isNewTab = state.outcome?.tab !== currentTab();
    update({
      busy: true,
      overdue: false,
      curlNote: "",
      ...(isNewTab && { outcome: undefined, cards: {} }),
    });
    pause = self.setTimeout(async () => {
      const wait = setTimeout(() => signal.aborted || update({ overdue: true }), OVERDUE_MS);
      const outcome = await findOutcome(signal);
      clearTimeout(wait);
      if (!signal.aborted) update({ outcome, busy: false, overdue: false });
    }, isNewTab || !state.menu ? 0 : TYPING_PAUSE_MS);
  });
  addEventListener("online", () => state.outcome?.failure?.blame === "service" && tryAgain());
}

/** @param {AbortSignal} signal */
async function findOutcome(signal) {
  const tab = currentTab();
  /** @type {Outcome} */
  const outcome = { tab, options: state.options };
  try {
    if (!tab) {
      const menu = await send({ path: "/playground/api/menu" }, signal);
      // This is a new input, so it starts the work again.
      update({ menu: /** @type {import("./state.js").Menu} */ (menu) });
      return outcome;
    }
    outcome.request = await requestFor(tab, signal);
    const result =
      /** @type {RenderResult | ComposeResult} */ (await send(outcome.request, signal));
    const previews = "parts" in result ? await previewsOf(result, { tab, signal }) : undefined;
    return { ...outcome, result, previews };
  } catch (error) {
    const failure = error instanceof Failure
      ? error
      : new Failure("service", { title: "The page failed", message: String(error) });
    return { ...outcome, failure };
  }
}

/**
 * @param {ComposeResult} result
 * @param {{ tab: import("./state.js").MenuTab, signal: AbortSignal }} work
 * @returns {Promise<Preview[]>}
 */
async function previewsOf({ parts }, { tab, signal }) {
  const body = { ...optionFields(tab), texts: parts.map(({ text }) => text) };
  try {
    const answer = await send({ path: "/playground/api/preview", body }, signal);
    return /** @type {{ previews: Preview[] }} */ (answer).previews;
  } catch (failure) {
    // The messages are too many to send back, and can still be shown as text.
    if (failure instanceof Failure && failure.blame === "input") return [];
    throw failure;
  }
}
