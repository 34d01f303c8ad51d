// Loaded into each process of a device under test, since a test may not set the machine's own clock.
const { readlinkSync } = require("node:fs");

const machineNow = Date.now;
Date.now = () => machineNow() + Number(readlinkSync(process.env.NUAN_TEST_CLOCK_SHIFT));
