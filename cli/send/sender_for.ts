import process from "node:process";
import type { Sender } from "../../lib/deliver/sender.ts";
import { InputError, refuse } from "../../lib/input/input_error.ts";
import { discordWebhook } from "../../lib/senders/discord_webhook.ts";
import { githubComment } from "../../lib/senders/github_comment.ts";
import { slackChannel } from "../../lib/senders/slack_channel.ts";
import { slackWebhook } from "../../lib/senders/slack_webhook.ts";
import { telegramChat } from "../../lib/senders/telegram_chat.ts";
import { given } from "../flags.ts";
import type { SenderName, SendFlags } from "./flags.ts";
import { commentPlace, type RunReport } from "./pull_request.ts";

// The names that each service's users already have. The first that is set counts.
const SECRETS = {
  discordUrl: ["DISCORD_WEBHOOK_URL", "DISCORD_WEBHOOK"],
  githubToken: ["GITHUB_TOKEN", "GH_TOKEN"],
  slackUrl: ["SLACK_WEBHOOK_URL", "SLACK_WEBHOOK"],
  slackToken: ["SLACK_BOT_TOKEN", "SLACK_TOKEN"],
  telegramToken: ["TELEGRAM_BOT_TOKEN", "TELEGRAM_TOKEN"],
};

const OWN_TOKEN = "SHOW_ME_GITHUB_TOKEN";

/** What `--send` takes. Credentials come from the environment only, since a flag shows in `ps`. */
const SENDERS: Record<SenderName, (flags: SendFlags, report?: RunReport) => Sender> = {
  discord: () => fromEnvironment(discordWebhook, { url: SECRETS.discordUrl }),
  github: (flags, report) =>
    fromEnvironment(
      (options: { token: string; repo: string }) =>
        githubComment({
          ...given(commentPlace(flags, report)) as { number: number },
          ...options,
        }),
      {
        // The action gives its token to us alone, apart from any that the command uses.
        token: firstSet([OWN_TOKEN]) ? [OWN_TOKEN] : SECRETS.githubToken,
        repo: ["GITHUB_REPOSITORY", "GH_REPO"],
        apiUrl: ["GITHUB_API_URL"],
      },
    ),
  slack() {
    const { slackToken: token, slackUrl: url } = SECRETS;
    const channel = ["SLACK_CHANNEL_ID", "SLACK_CHANNEL"];
    // An app can edit and upload, so it comes first where both are set.
    if (firstSet(token) && (firstSet(channel) || !firstSet(url))) {
      return fromEnvironment(slackChannel, { token, channel, apiUrl: ["SLACK_API_URL"] });
    }
    if (firstSet(url)) return fromEnvironment(slackWebhook, { url });
    refuse("--send slack", "Set SLACK_WEBHOOK_URL, or SLACK_BOT_TOKEN and SLACK_CHANNEL_ID.");
  },
  telegram: ({ to }) =>
    fromEnvironment(
      (options: { token: string; chatId: string }) =>
        telegramChat({ ...options, rich: to === "telegram-rich" }),
      {
        token: SECRETS.telegramToken,
        chatId: ["TELEGRAM_CHAT_ID"],
        apiUrl: ["TELEGRAM_API_URL"],
      },
    ),
};

/** Makes the sender that `--send` names. Throws `InputError` naming a variable that is missing. */
export function senderFor(flags: SendFlags, report?: RunReport): Sender {
  return SENDERS[flags.send!](flags, report);
}

function firstSet(names: string[]): string | undefined {
  return names.find((name) => process.env[name]?.trim());
}

/** Makes a sender, each of whose options is the first of some variables that is set. */
function fromEnvironment<Options>(
  make: (options: Options) => Sender,
  variables: Record<string, string[]>,
): Sender {
  const options = Object.entries(variables).flatMap(([option, names]) => {
    const name = firstSet(names);
    return name ? [[option, process.env[name]]] : [];
  });
  try {
    return make(Object.fromEntries(options));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.issues.map((issue) => {
      const names = variables[issue.path];
      if (!names) return issue;
      const name = firstSet(names);
      return name
        ? { ...issue, path: name }
        : { path: names[0]!, message: "Not set, and --send needs it." };
    }));
  }
}
