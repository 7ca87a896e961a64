import { rmSync } from "node:fs";
import { beforeEach } from "vitest";
import { resultsFolder } from "../../api/engine/result-cache.ts";

beforeEach(() => rmSync(resultsFolder(), { recursive: true, force: true }));
