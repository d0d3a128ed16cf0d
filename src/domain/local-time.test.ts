import fc from "fast-check";
import { expect, it } from "vitest";
import { instantOfWallClock, localDay, localTime, startOfDay } from "./local-time.js";

it("agrees with Intl, and names the same instant", () => {
  const zones = fc.constantFrom(
    "Africa/Nairobi",
    "Asia/Kathmandu",
    "Europe/Berlin",
    "America/St_Johns",
    "Australia/Lord_Howe",
    "UTC",
  );
  const property = fc.property(zones, fc.integer({ min: 1.5e9, max: 1.8e9 }), (timeZone, seconds) => {
    const time = localTime(seconds * 1000, timeZone);
    expect(Date.parse(time)).toBe(seconds * 1000);
    expect(time.slice(0, 19).replace("T", " ")).toBe(new Date(seconds * 1000).toLocaleString("sv", { timeZone }));
  });
  fc.assert(property, { seed: 1 });
});

it("takes the first of a repeated hour, and moves a skipped one forward", () => {
  const berlin = (clock: string): string =>
    localTime(instantOfWallClock(Date.parse(`${clock}Z`), "Europe/Berlin"), "Europe/Berlin");
  expect(berlin("2026-10-25T02:30")).toBe("2026-10-25T02:30:00+02:00");
  expect(berlin("2026-10-25T03:00")).toBe("2026-10-25T03:00:00+01:00");
  expect(berlin("2026-03-29T02:30")).toBe("2026-03-29T03:30:00+02:00");
});

it("finds where a local day begins", () => {
  const start = startOfDay("2024-03-05", "Africa/Nairobi");
  expect([localDay(start - 1, "Africa/Nairobi"), localDay(start, "Africa/Nairobi")]).toEqual([
    "2024-03-04",
    "2024-03-05",
  ]);
});
