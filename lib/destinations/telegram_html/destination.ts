import { ALL_STYLES } from "../../markdown/inline/run.ts";
import type { Destination } from "../destination.ts";
import { withFileNamesAsCode } from "../file_names.ts";
import { MAX_BYTES, readTelegramHtml } from "./read.ts";
import { telegramHtmlWriter } from "./write.ts";

/** A message, by `sendMessage`. Its tags do not count towards the limit. */
export const telegramHtml: Destination = {
  limit: 4_096,
  // Past the last two, Telegram takes the message but drops styles and links.
  caps: { "bytes": MAX_BYTES, "entities": 100, "characters of addresses": 9_000 },
  fences: "chat",
  diagrams: "png",
  tables: false,
  columns: 56,
  folds: true,
  mentions: { person: /(?<![\p{L}\p{N}])@(?=\w)/u },
  payload: (text, { adapt, linkPreviews }) => ({
    text,
    ...adapt && { parse_mode: "HTML" },
    link_preview_options: { is_disabled: !linkPreviews },
  }),
  dialect: () => ({
    ...telegramHtmlWriter,
    clean: withFileNamesAsCode,
    read: readTelegramHtml,
    countsShown: true,
    styles: ALL_STYLES,
  }),
};
