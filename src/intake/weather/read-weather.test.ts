import { describe, expect, it } from "vitest";
import { read, type TestOptions } from "../testing/read-all.js";
import { workbook } from "../testing/workbook.js";

const rainOf = async (content: string | Uint8Array, options?: TestOptions): Promise<Record<string, number | null>> =>
  Object.fromEntries((await read("weather", content, options)).records.map(({ date, rain_mm }) => [date, rain_mm]));

const DLY_DAY = (tenths: number): string => `${String(tenths).padStart(5)}  S`;
const DOWNLOADS: Record<string, string> = {
  "NASA POWER without its header block": "YEAR,MO,DY,T2M_MAX,T2M_MIN,PRECTOTCORR,RH2M\n2024,3,1,25,10,12.7,-999",
  "GHCN-Daily in standard units": "STATION,DATE,PRCP,TMAX,TMIN\nKE000063740,2024-03-01,0.50,77,50",
  "GHCN-Daily in tenths": 'STATION,DATE,PRCP,TMAX,TMIN\nKE000063740,2024-03-01,"  127","  250","  100"',
  "GHCN-Daily by station": ["TMAX,250", "TMIN,100", "PRCP,127", "SNWD,0"]
    .map((value) => `KE000063740,20240301,${value},,,S,`)
    .join("\n"),
  "GHCN-Daily .dly": Object.entries({ TMAX: 250, TMIN: 100, PRCP: 127 })
    .map(([element, tenths]) => `KE000063740202403${element}${DLY_DAY(tenths)}${DLY_DAY(-9999).repeat(30)}`)
    .join("\n"),
  "Meteostat's export":
    "date,tavg,tmin,tmax,prcp,snow,wdir,wspd,wpgt,pres,tsun\n2024-03-01 00:00:00,17,10,25,12.7,,,,,,",
  "Meteostat's bulk file":
    "year,month,day,temp,temp_source,tmin,tmin_source,tmax,tmax_source,prcp,prcp_source\n2024,3,1,17,a,10,a,25,a,12.7,a",
  "Meteostat with no header": "2024-03-01,17,10,25,12.7,,,,,,",
  "Meteostat's JSON": JSON.stringify({
    meta: { generated: "x" },
    data: [{ date: "2024-03-01", tavg: 17, tmin: 10, tmax: 25, prcp: 12.7 }],
  }),
  "Visual Crossing in US units":
    'name,datetime,tempmax,tempmin,temp,precip,precipprob\n"Kericho, Kenya",2024-03-01,77,50,62,0.5,100',
  "Visual Crossing's JSON": JSON.stringify({
    address: "Kericho",
    days: [{ datetime: "2024-03-01", tempmax: 25, tempmin: 10, precip: 12.7 }],
  }),
  "Open-Meteo's hourly JSON in Unix time": JSON.stringify({
    utc_offset_seconds: 10_800,
    hourly_units: { temperature_2m: "°F", precipitation: "inch" },
    hourly: { time: [1709240400, 1709244000], temperature_2m: [50, 77], precipitation: [0.25, 0.25] },
  }),
  "a sheet with units under its headings": "Date,Rainfall,Max Temp,Min Temp\n,inches,°F,°F\n1 Mar 2024,0.5,77,50",
};

describe("downloads", () => {
  it.each(Object.keys(DOWNLOADS))("reads %s in metric", async (name) => {
    const { records, refused } = await read("weather", DOWNLOADS[name] ?? "");
    expect(refused).toEqual([]);
    expect(records).toMatchObject([
      { date: "2024-03-01", rain_mm: 12.7, temp_min_c: 10, temp_max_c: 25, humidity_percentage: null },
    ]);
    expect(records[0]?.source).toBe(/NASA|Open-Meteo/.test(name) ? "grid" : /sheet/.test(name) ? "gauge" : "station");
  });

  it("leaves a day unknown when many of its hours are missing", async () => {
    const hours = (date: string, count: number): string =>
      Array.from({ length: count }, (_, hour) => `${date} ${hour}:00,1,95\n`).join("");
    const { records } = await read(
      "weather",
      `time,precipitation (mm),humidity\n${hours("2024-03-01", 24)}${hours("2024-03-02", 6)}`,
    );
    expect(records).toMatchObject([
      { rain_mm: 24, humid_hours: 24 },
      { rain_mm: null, humid_hours: null },
    ]);
  });

  it("gives a file its place, or picks that place out of several", async () => {
    const two = "date,county,rain_mm\n2024-03-01,Bomet,1\n2024-03-01,Nandi,2\n";
    expect((await read("weather", two, { place: "nandi" })).records).toMatchObject([{ place: "nandi", rain_mm: 2 }]);
    await expect(read("weather", two, { place: "Kericho" })).rejects.toThrow(/"Bomet", "Nandi"/);
    expect(
      (await read("weather", DOWNLOADS["GHCN-Daily in tenths"] ?? "", { place: "Kericho" })).records[0]?.place,
    ).toBe("Kericho");
  });
});

describe("values", () => {
  it.each([
    ["temperatures", "date,rain,max,min\n2024-03-01,0.5,77,50\n2024-03-02,0,80,52\n"],
    ["rain", "date,rain\n2024-03-01,0.5\n2024-03-02,0.12\n2024-03-03,1.07\n"],
  ])("are never read as metric when the %s look imperial", async (_, sheet) => {
    await expect(read("weather", sheet)).rejects.toThrow(/--units imperial/);
    expect((await rainOf(sheet, { choices: { units: "imperial" } }))["2024-03-01"]).toBe(12.7);
  });

  it("are set aside when impossible, and the rest of the row is kept", async () => {
    const sheet =
      "date,rain_mm,temp_min_c,temp_max_c,humidity\n2024-03-01,-5,10,25,80\n2024-03-02,9999,10,99,140\n2024-03-03,3,25,10,wet\n";
    const { records, refused } = await read("weather", sheet);
    expect(records).toMatchObject([
      { rain_mm: null, temp_max_c: 25 },
      { rain_mm: null, temp_min_c: 10, temp_max_c: null, humidity_percentage: null },
      { rain_mm: 3, temp_min_c: null, temp_max_c: null },
    ]);
    expect(refused.map(({ line }) => line)).toEqual([2, 3, 3, 3, 4, 4, 4]);
  });
});

describe("a factory's rain gauge", () => {
  const sheet =
    "Date,Rainfall (mm)\n13/03/2024,nil\n14/03/2024,TR\n15/03/2024,\n16/03/2024,12.5\n17/03/2024,n/a\nTotal,12.5\n";

  it("knows nil and trace, and leaves a blank to the user", async () => {
    const { records, warnings } = await read("weather", sheet);
    expect(records.map(({ rain_mm }) => rain_mm)).toEqual([0, 0, null, 12.5, null]);
    expect(records[0]).toMatchObject({ place: null, source: "gauge" });
    expect(warnings.join()).toContain("--blank-rain dry");
    expect(Object.values(await rainOf(sheet, { choices: { blank_rain: "dry" } }))).toEqual([0, 0, 0, 12.5, null]);
  });

  it("unfolds months across, over a new year and down several grids", async () => {
    const grids =
      "Rainfall in inches 2023/24\nDay,Dec,Jan,Total\n1,1,nil,1\n2,,2,2\nTotal,1,2,3\n\n2025\nDay,Jan,Feb\n30,1,-\n";
    expect(await rainOf(grids)).toEqual({
      "2023-12-01": 25.4,
      "2023-12-02": null,
      "2024-01-01": 0,
      "2024-01-02": 50.8,
      "2025-01-30": 25.4,
    });
  });

  it("unfolds days across, and refuses rain on a day that does not exist", async () => {
    const days = Array.from({ length: 31 }, (_, index) => index + 1);
    const { records, refused } = await read(
      "weather",
      `Year,Month,${days}\n2024,February,${days.map((day) => (day === 31 ? "" : day))}\n`,
    );
    expect([records.length, records[28]?.date, records[28]?.rain_mm]).toEqual([29, "2024-02-29", 29]);
    expect(refused).toMatchObject([{ line: 2, cause: expect.stringContaining("2024-02-30") }]);
  });

  it("takes no year from the day of printing, nor from titles that disagree", async () => {
    const grid = "Jan,Feb,Day\n4,5,1\n";
    expect(await rainOf(`Rain 2024\nPrinted 2026-01-09\n${grid}`)).toEqual({ "2024-01-01": 4, "2024-02-01": 5 });
    await expect(read("weather", `Rain 2024\nGauge 1998\n${grid}`)).rejects.toThrow(/--year/);
  });

  it("takes the year from the sheet's name, or asks for it", async () => {
    const rows = [
      ["Day", "Jan", "Feb"],
      [1, 4, 5],
    ];
    expect(Object.keys(await rainOf(workbook({ 2023: rows, 2024: rows })))).toEqual([
      "2023-01-01",
      "2023-02-01",
      "2024-01-01",
      "2024-02-01",
    ]);
    await expect(read("weather", rows.join("\n"))).rejects.toThrow(/--year/);
    expect(await rainOf(rows.join("\n"), { choices: { year: 2022 } })).toEqual({ "2022-01-01": 4, "2022-02-01": 5 });
  });
});
