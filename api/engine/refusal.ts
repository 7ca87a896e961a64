// A cancelled download is remembered with the user's settings, where neither a project nor an emptied cache undoes it.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDownloaded } from "../../models/hub/install.ts";
import { configFolder } from "../files/folders.ts";
import { hubModelNamed } from "./model-choice.ts";

export function refuseDownloads(): void {
  mkdirSync(configFolder(), { recursive: true });
  writeFileSync(
    markerPath(),
    'While this file is here, nlmspell downloads no model unasked. "nlmspell model download" removes it.\n',
  );
}

export function allowDownloads(): void {
  rmSync(markerPath(), { force: true });
}

export function isRefused(model: string): boolean {
  const hubModel = hubModelNamed(model);
  return hubModel !== undefined && existsSync(markerPath()) && !isDownloaded(hubModel);
}

export function refusalReason(model: string): string {
  return `you cancelled the download ("nlmspell model download ${model}" fetches it)`;
}

function markerPath(): string {
  return join(configFolder(), "no-downloads.txt");
}
