import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/device/console/page/pictures.ts"], testTimeout: 120_000 } });
