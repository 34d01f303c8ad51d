import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readMedicineText } from "../../support/medicine-table.ts";

type Cells = Record<string, string>;

function read(cells: Cells) {
  return readMedicineText(Papa.unparse([{ medicine: "X", ...cells }])).entries;
}

/** The column, its spellings, the row's other cells, and the entry or the cause of refusal. */
type Case = [id: string, column: string, spellings: string[], others: Cells, expected: object | RegExp];

const at = (...times: string[]) => ({ at: times });
const ONE = { time: "08:00" };
const TWO = { time: "08:00, 20:00" };
const THREE = { time: "08:00, 12:30, 18:00" };
const start = "2026-03-01";
const NO_TIME = /no clock time/;
const NOT_READ = /may change the schedule/;
const RANGE = /is a range/;

// prettier-ignore
const CASES: Case[] = [
  ["W01", "time", ["08:00", "08点"], {}, at("08:00")],
  ["W01", "time", ["20:00", "20点", "20时00分"], {}, at("20:00")],
  ["W02", "time", ["8:00", "8:00:00"], {}, at("08:00")],
  ["W02", "notes", ["also at 8:00"], { time: "20:00" }, NOT_READ],
  ["W02", "time", ["8:00, 12:00, 6:00", "晚上8:00、10:00"], {}, /follows a later time/],
  ["W03", "time", ["8", "8点", "八点半", "8 o'clock"], {}, /could be morning/],
  ["W04", "time", ["8am", "8 A.M.", "8:00:00 AM"], {}, at("08:00")],
  ["W04", "time", ["8.30am"], {}, at("08:30")],
  ["W04", "time", ["8:30 pm", "8:30 in the evening"], {}, at("20:30")],
  ["W05", "time", ["8.30", "8.3"], {}, /such as 08:30/],
  ["W06", "time", ["08：00"], {}, at("08:00")],
  ["W06", "time", ["０８：３０"], {}, at("08:30")],
  ["W07", "time", ["0730 / 1530", "0730/1530"], {}, at("07:30", "15:30")],
  ["W08", "time", ["早上八点半", "早上八點半", "早上 8 点 30"], {}, at("08:30")],
  ["W09", "time", ["晚8点", "晚8：00", "每晚8点", "每天晚上八点"], {}, at("20:00")],
  ["W09", "time", ["早8点晚8点", "8:00 20:00", "08点 20点", "08:00和20:00", "8am and 8pm", "20:00;8:00"], {}, at("08:00", "20:00")],
  ["W10", "time", ["下午两点一刻"], {}, at("14:15")],
  ["W10", "time", ["上午八点零五"], {}, at("08:05")],
  ["W10", "time", ["早上差十分八点", "早上八点差十分"], {}, at("07:50")],
  ["W11", "time", ["中午12点", "12:00", "noon"], {}, at("12:00")],
  ["W11", "time", ["中午1点"], {}, at("13:00")],
  ["W11", "time", ["中午的两点一刻"], {}, at("14:15")],
  ["W12", "time", ["12:00 am", "12 pm"], {}, /noon to some/],
  ["W12", "time", ["12:00 PM"], {}, at("12:00")],
  ["W13", "time", ["晚上12点", "24:00", "midnight"], {}, at("00:00")],
  ["W13", "time", ["晚上12点", "24:00", "midnight"], { days: "Mon" }, /either end of the day/],
  ["W14", "time", ["凌晨1点", "晚上1点"], {}, at("01:00")],
  ["W14", "time", ["凌晨1点", "晚上1点"], { days: "周一" }, /either end of the day/],
  ["W15", "time", ["上午13点", "13:00 am", "8:75", "25:00", "24:30"], {}, /not a time of day/],
  ["W16", "time", ["8-9am", "早上七八点", "08:00-09:00", "早上7点到8点"], {}, RANGE],
  ["W17", "time", ["0.333333333333333"], {}, at("08:00")],
  ["W17", "time", ["0.354166666666667"], {}, at("08:30")],
  ["W17", "time", ["0.5", "0.500000"], {}, at("12:00")],
  ["W17", "dose", ["0.5"], ONE, { dose: "0.5", ...at("08:00") }],
  ["W18", "time", ["46508.3333333333"], {}, { ...at("08:00"), from: "2027-05-01" }],
  ["W18", "time", ["8"], {}, /could be morning/],
  ["W19", "frequency", ["每日一次", "once daily", "每晨", "qam"], {}, NO_TIME],
  ["W19", "frequency", ["每日一次", "once daily", "每晨", "qam", "每天", "1次/日"], ONE, at("08:00")],
  ["W19", "frequency", ["每晨", "qam"], { time: "20:00" }, /disagrees with 20:00/],
  ["W20", "frequency", ["qd", "QD", "q1d", "q.d."], ONE, at("08:00")],
  ["W21", "frequency", ["od", "OD"], ONE, /right eye/],
  ["W22", "frequency", ["bid", "b.i.d.", "bd", "一日两次"], {}, NO_TIME],
  ["W22", "frequency", ["bid", "b.i.d.", "bd", "一日两次", "2x daily"], { time: "08:00, 16:00" }, at("08:00", "16:00")],
  ["W22", "frequency", ["bid", "一日两次"], THREE, /disagrees/],
  ["W23", "frequency", ["早晚各一次", "早晚各一片"], {}, NO_TIME],
  ["W23", "frequency", ["早晚各一次", "早晚各一片"], ONE, /only 08:00 is given/],
  ["W23", "frequency", ["早晚各一次"], TWO, at("08:00", "20:00")],
  ["W23", "frequency", ["早晚各一片"], TWO, { dose: "一片", ...at("08:00", "20:00") }],
  ["W24", "frequency", ["tid", "tds", "一日三次", "每日3次"], {}, NO_TIME],
  ["W24", "frequency", ["tid", "tds", "一日三次", "每日3次"], THREE, at("08:00", "12:30", "18:00")],
  ["W25", "frequency", ["一日三次饭后", "tid pc", "三餐后"], {}, NO_TIME],
  ["W25", "frequency", ["一日三次饭后", "三餐饭后"], { dose: "1片", ...THREE }, { dose: "1片", note: "饭后", ...at("08:00", "12:30", "18:00") }],
  ["W25", "frequency", ["tid pc"], { dose: "1 tablet", ...THREE }, { dose: "1 tablet", note: "after food", ...at("08:00", "12:30", "18:00") }],
  ["W26", "frequency", ["qid", "qds", "一日四次"], {}, NO_TIME],
  ["W26", "frequency", ["qid", "qds", "一日四次"], { time: "0800 1200 1600 2000" }, at("08:00", "12:00", "16:00", "20:00")],
  ["W27", "frequency", ["q8h", "每8小时一次", "q12h"], {}, NO_TIME],
  ["W27", "frequency", ["q8h", "每8小时一次"], { ...ONE, start }, { ...at("08:00"), every: "8h", from: start }],
  ["W27", "frequency", ["q12h"], { ...ONE, start }, { ...at("08:00"), every: "12h", from: start }],
  ["W27", "frequency", ["q12h"], TWO, at("08:00", "20:00")],
  ["W27", "frequency", ["q8h"], THREE, /disagrees/],
  ["W28", "frequency", ["q4-6h", "一日2～3次", "1-2片"], ONE, RANGE],
  ["W28", "dose", ["1-2片", "1 or 2 tablets", "一两片", "半片到一片"], ONE, RANGE],
  ["W29", "time", ["睡前", "at bedtime"], {}, NO_TIME],
  ["W29", "frequency", ["睡前", "at bedtime"], { time: "21:30" }, at("21:30")],
  ["W30", "frequency", ["hs", "BT"], { time: "21:30" }, /write "at bedtime"/],
  ["W30", "frequency", ["qhs", "qn"], { time: "21:30" }, at("21:30")],
  ["W31", "frequency", ["隔日一次", "隔天", "every other day"], ONE, /date of the first dose/],
  ["W31", "frequency", ["隔日一次", "隔天", "every other day", "每2天一次", "每两天"], { ...ONE, start }, { ...at("08:00"), every_days: 2, from: start }],
  ["W32", "frequency", ["qod", "QOD"], { ...ONE, start }, /every 2 days/],
  ["W33", "frequency", ["每隔两天", "隔两天一次"], { ...ONE, start }, /1st, 3rd, 5th.*1st, 4th, 7th/],
  ["W34", "frequency", ["每周一三五", "周一、三、五", "MWF"], {}, NO_TIME],
  ["W34", "frequency", ["每周一三五", "周一、三、五", "MWF", "Mon/Wed/Fri", "周一 周三 周五", "每周三次，周一三五", "周一三五一日一次"], ONE, { ...at("08:00"), weekdays: ["mon", "wed", "fri"] }],
  ["W34", "frequency", ["周一至周五", "Monday to Friday"], ONE, { ...at("08:00"), weekdays: ["mon", "tue", "wed", "thu", "fri"] }],
  ["W35", "frequency", ["每周一次", "qw", "weekly", "once a week"], ONE, /1 a week, but names no day/],
  ["W35", "frequency", ["每周一次", "qw", "weekly"], { ...ONE, days: "星期天" }, { ...at("08:00"), weekdays: ["sun"] }],
  ["W35", "notes", ["每周一次", "weekly", "only once a week!"], ONE, /names no day|may change the schedule/],
  ["W36", "frequency", ["每周一片"], ONE, /1 a week, but names no day/],
  ["W36", "frequency", ["每周三次"], ONE, /3 a week, but names no day/],
  ["W36", "frequency", ["每周三次"], { ...ONE, days: "周三" }, /disagrees/],
  ["W36", "frequency", ["每周一片"], { ...ONE, days: "周三" }, { dose: "一片", ...at("08:00"), weekdays: ["wed"] }],
  ["W37", "frequency", ["biw", "tiw", "biweekly", "T/Th/S"], ONE, /two ways/],
  ["W38", "frequency", ["prn", "必要时", "as needed", "疼时吃"], {}, /minimum gap.*\n.*the most in 24 hours/],
  ["W38", "frequency", ["q6h prn"], {}, /the most in 24 hours/],
  ["W38", "frequency", ["q6h prn", "必要时，至少间隔6小时"], { "max per day": "3" }, { as_needed: true, max_per_day: 3, min_gap: "6h" }],
  ["W38", "frequency", ["prn"], ONE, /never prompted/],
  ["W39", "frequency", ["sos", "需要时"], {}, /one dose only/],
  ["W40", "frequency", ["顿服"], ONE, /not how often/],
  ["W40", "frequency", ["每日一次，顿服"], { dose: "4片", ...ONE }, { dose: "4片", note: "顿服", ...at("08:00") }],
  ["W41", "dose", ["一日3片，分3次"], THREE, { dose: "1片", ...at("08:00", "12:30", "18:00") }],
  ["W41", "dose", ["一次3片，一日3次"], THREE, { dose: "3片", ...at("08:00", "12:30", "18:00") }],
  ["W41", "dose", ["一日3片", "3 tablets a day"], THREE, /day's total or each dose/],
  ["W41", "frequency", ["一日3片，分3次"], { dose: "3片", ...THREE }, /both given as one dose/],
  ["W42", "frequency", ["1-0-1", "1-0-0-1"], {}, NO_TIME],
  ["W42", "frequency", ["1-0-1", "1-0-0-1"], { dose: "5 mg", ...TWO }, { dose: "5 mg", ...at("08:00", "20:00") }],
  ["W42", "frequency", ["2001-01-01", "1/1/2001"], THREE, /is a date/],
  ["W42", "frequency", ["1-0-2"], { dose: "1片", ...TWO }, /both given as one dose/],
  ["W43", "dose", ["早1晚2", "早一晚半"], TWO, /amounts, not times/],
  ["W43", "time", ["早1晚2", "早一晚半"], {}, /amounts, not times/],
  ["W44", "time", ["空腹", "饭前半小时", "with food"], {}, NO_TIME],
  ["W44", "frequency", ["空腹"], ONE, { note: "空腹", ...at("08:00") }],
  ["W44", "frequency", ["饭前半小时"], { dose: "1片", ...ONE }, { dose: "1片", note: "饭前半小时", ...at("08:00") }],
  ["W44", "frequency", ["with food"], { dose: "5 mg", ...ONE }, { dose: "5 mg", note: "with food", ...at("08:00") }],
  ["W45", "frequency", ["吃21天停7天", "连服5天"], ONE, /date of the first dose/],
  ["W45", "frequency", ["吃21天停7天", "21 days on, 7 off"], { ...ONE, start }, { ...at("08:00"), cycle: { days_on: 21, days_off: 7 }, from: start }],
  ["W45", "frequency", ["连服5天", "for 5 days"], { ...ONE, start }, { ...at("08:00"), from: start, until: "2026-03-05" }],
  ["W45", "frequency", ["x3d"], { ...ONE, start }, /days or doses/],
  ["W46", "dose", ["1½"], { ...ONE, stock: "30" }, { dose: "1½", ...at("08:00"), stock: 30, per_dose: 1.5 }],
  ["W47", "dose", [".5 mg"], ONE, /write 0\.5/],
  ["W47", "dose", ["1.0 mg"], ONE, /write 1$/m],
  ["W47", "dose", ["4U"], ONE, /write "4 units"/],
  ["W48", "frequency", ["遵医嘱", "as directed"], ONE, /holds no schedule/],
  ["more", "time", ["08:00 unless dizzy", "08:00 看情况"], {}, /is not understood/],
  ["more", "notes", ["已停", "stopped"], ONE, /may mean that he does not take it/],
  ["more", "notes", ["不要停药"], ONE, { ...at("08:00"), note: "不要停药" }],
  ["more", "notes", ["for blood pressure"], ONE, { ...at("08:00"), for: "blood pressure" }],
  ["more", "start", ["2026/3/15", "2026年3月15日", "15/03/2026", "3/15/2026", "15 Mar 2026", "March 15, 2026", "20260315"], ONE, { ...at("08:00"), from: "2026-03-15" }],
  ["more", "frequency", ["每周二一次", "Tuesdays"], ONE, { ...at("08:00"), weekdays: ["tue"] }],
  ["more", "frequency", ["2", "2次"], TWO, at("08:00", "20:00")],
  ["more", "notes", ["Sun only"], ONE, { ...at("08:00"), weekdays: ["sun"] }],
  ["more", "notes", ["not Mondays"], ONE, NOT_READ],
  ["more", "notes", ["except Sun"], ONE, /does not leave the days clear/],
  ["more", "frequency", ["1 ON"], ONE, /disagrees with 08:00/],
  ["more", "notes", ["血压高时吃", "only if in pain"], ONE, /sets a condition|only when he needs it/],
  ["more", "start", ["01/02/2026"], ONE, /day first or month first/],
  ["more", "start", ["2026-02-30"], ONE, /is not a date/],
];

const SPELT = CASES.flatMap(([id, column, spellings, others, expected]) =>
  spellings.map((spelling) => ({ id, spelling, cells: { ...others, [column]: spelling }, expected })),
);

describe("spellings", () => {
  test.each(SPELT.filter(({ expected }) => !(expected instanceof RegExp)))(
    "$id reads $spelling",
    ({ cells, expected }) => {
      expect(read(cells)).toStrictEqual([{ name: "X", ...(expected as Record<string, unknown>) }]);
    },
  );

  test.each(SPELT.filter(({ expected }) => expected instanceof RegExp))(
    "$id refuses $spelling",
    ({ cells, expected }) => {
      expect(() => read(cells)).toThrow(expected as RegExp);
    },
  );

  test("W46 counts fractions", () => {
    const piecesIn = (dose: string) => read({ dose, ...ONE, stock: "30" })[0]?.per_dose;
    const amounts = [
      "半片",
      "½",
      "一片半",
      "1½",
      "1/2片",
      "1 1/2 tablets",
      "二十片",
      "one and a half tablets",
      "0.25g(2粒)",
    ];
    expect(amounts.map(piecesIn)).toEqual([0.5, 0.5, 1.5, 1.5, 0.5, 1.5, 20, 1.5, 2]);
    expect(() => piecesIn("40 mg")).toThrow(/how much of the stock/);
  });
});
