// Tables of medicines, read as the import reads them.
import { join } from "node:path";
import { type Known, readMedicines, requireClear } from "../../device/prescriptions/medicine-table.ts";
import { readTable } from "../../device/prescriptions/table.ts";
import { scratch } from "./scratch.ts";

/** 07:30, 12:00, 18:00 and 21:30. */
export const HIS_DAY = { breakfast: 450, lunch: 720, dinner: 1080, bed: 1290 };

export function readMedicineFile(path: string, day: Known["day"] = {}) {
  const table = readTable(path);
  const read = readMedicines(table, { day, medicines: [] });
  requireClear(table, read);
  return read;
}

export const readMedicineText = (content: string | Uint8Array, day: Known["day"] = {}) =>
  readMedicineFile(join(scratch({ t: content }), "t"), day);
