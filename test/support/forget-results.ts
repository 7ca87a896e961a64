import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach } from "vitest";
import { cacheFolder } from "../../models/hub/cache.ts";

beforeEach(() => rmSync(join(cacheFolder(), "results"), { recursive: true, force: true }));
