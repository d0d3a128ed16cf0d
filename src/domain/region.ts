/** Flush name to its span as MM-DD. A span may wrap the year, and spans may leave gaps. */
export type FlushCalendar = Record<string, { start: string; end: string }>;

export type Region = {
  region_id: string;
  name: string | null;
  country: string | null;
  altitude_m: number | null;
  timezone: string | null;
  flush_calendar: FlushCalendar | null;
  latitude: number | null;
  longitude: number | null;
};
