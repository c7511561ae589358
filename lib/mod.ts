/**
 * Show Me draws trees, pseudocode, diffs and diagrams, splits long Markdown and drains streams, and
 * checks the finished output. This module is pure: it touches no file, socket or environment.
 *
 * @module
 */

export { type Artifact, artifactBytes } from "./result/artifact.ts";
export type { Host, MermaidHost } from "./forms/host.ts";
export { InputError, type InputIssue } from "./input/input_error.ts";
export type { Evidence, Finding, Remedy, Repair, Verdict } from "./result/verdict.ts";

export { describe, type FormDescription } from "./forms/describe.ts";
export type { FormContent, TypedRenderRequest } from "./forms/render.ts";
export type { ElementLibrary, LibraryElement } from "./forms/html/library.ts";
export type { Statement } from "./forms/pseudocode/schema.ts";
export type { TreeNode } from "./forms/tree/outline.ts";
export { remoteMermaid, type RemoteMermaidOptions } from "./forms/mermaid/remote.ts";
export { render } from "./forms/render.ts";
export type { FormName, RenderRequest } from "./forms/request.ts";
export type { RenderResult, RowSource } from "./forms/result.ts";

export { chunkByLines } from "./split/chunk_by_lines.ts";
export { isSingleFence } from "./markdown/fence.ts";
export type { SplitOptions } from "./split/options.ts";
export { type Part, split, type SplitResult } from "./split/split.ts";
export { splitRespectingFence } from "./split/split_respecting_fence.ts";
export { SplitStream } from "./split/split_stream.ts";

export type { CleanLogOptions } from "./log/clean_log.ts";
export { CleanLogStream } from "./log/clean_log_stream.ts";
export { type ConsumeOptions, consumeStream } from "./stream/consume_stream.ts";
export type { Source } from "./stream/source.ts";
export { StreamError, type StreamErrorCode } from "./stream/stream_error.ts";
export { DeliveryError } from "./deliver/response_buffer.ts";
export type { RelayedPart } from "./deliver/post_part.ts";
export { deliver, type DeliverOptions } from "./deliver/deliver.ts";
export type { Message, PartInfo, Sender, SendOptions } from "./deliver/sender.ts";
export type { AnswerSource } from "./events/read_source.ts";
export { relay } from "./deliver/relay.ts";
export type { RelayOptions } from "./deliver/relay_options.ts";
export type { RelayResult } from "./deliver/relay_result.ts";
export { ResponseBuffer, type ResponseBufferOptions } from "./deliver/response_buffer.ts";

export { discordWebhook, type DiscordWebhookOptions } from "./senders/discord_webhook.ts";
export { githubComment, type GithubCommentOptions } from "./senders/github_comment.ts";
export type { GithubRun } from "./senders/github_run.ts";
export { slackChannel, type SlackChannelOptions } from "./senders/slack_channel.ts";
export { slackWebhook, type SlackWebhookOptions } from "./senders/slack_webhook.ts";
export { telegramChat, type TelegramChatOptions } from "./senders/telegram_chat.ts";

export {
  compose,
  type ComposedPart,
  type ComposeItem,
  type ComposeRequest,
  type ComposeResult,
} from "./compose/compose.ts";
