// Type-checked by types_test.ts: each SDK's own stream is a source, with no cast.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import Anthropic from "@anthropic-ai/sdk";
import { type LanguageModel, stepCountIs, streamText, tool } from "ai";
import OpenAI from "openai";
import { z } from "zod";
import type { relay } from "../../lib/mod.ts";

type RelaySource = Parameters<typeof relay>[0];

const access = (baseURL: string) => ({ baseURL, apiKey: "made-up", maxRetries: 0 });
const openAi = (url: string) => new OpenAI(access(`${url}/v1`));
const anthropic = (url: string) => new Anthropic(access(url));
const chat = { model: "m", messages: [{ role: "user" as const, content: "Hi" }], max_tokens: 9 };
const input = { model: "m", input: "Hi" };
const post = (path: string) => (url: string) => fetch(url + path, { method: "POST" });

/** An agent that has one tool, and takes up to three steps. */
export function agent(model: LanguageModel): { fullStream: RelaySource; response(): Response } {
  const weather = tool({ inputSchema: z.object({ city: z.string() }), execute: () => "Sunny" });
  const result = streamText({
    model,
    prompt: "Hi",
    tools: { weather },
    stopWhen: stepCountIs(3),
    maxOutputTokens: 9,
    maxRetries: 0,
    onError() {},
  });
  return { fullStream: result.fullStream, response: () => result.toUIMessageStreamResponse() };
}

/** The AI SDK with each provider, pointed at a mock's origin. */
export const MODELS = {
  chat: (url: string): LanguageModel => createOpenAI(access(`${url}/v1`)).chat("m"),
  responses: (url: string): LanguageModel => createOpenAI(access(`${url}/v1`)).responses("m"),
  anthropic: (url: string): LanguageModel => createAnthropic(access(`${url}/v1`))("m"),
};

/** Each way to ask a model, given a mock's origin. */
export const CLIENTS: Record<string, (url: string) => RelaySource | Promise<RelaySource>> = {
  "AI SDK with Chat Completions": (url) => agent(MODELS.chat(url)).fullStream,
  "AI SDK with Responses": (url) => agent(MODELS.responses(url)).fullStream,
  "AI SDK with Anthropic": (url) => agent(MODELS.anthropic(url)).fullStream,
  "OpenAI's Chat Completions": (url) =>
    openAi(url).chat.completions.create({ ...chat, stream: true }),
  "OpenAI's Chat Completions helper": (url) => openAi(url).chat.completions.stream(chat),
  "OpenAI's Responses": (url) => openAi(url).responses.create({ ...input, stream: true }),
  "OpenAI's Responses helper": (url) => openAi(url).responses.stream(input),
  "Anthropic": (url) => anthropic(url).messages.create({ ...chat, stream: true }),
  "Anthropic's helper": (url) => anthropic(url).messages.stream(chat),
  "fetch of Chat Completions": post("/v1/chat/completions"),
  "fetch of Responses": post("/v1/responses"),
  "fetch of Messages": post("/v1/messages"),
};
