// What the cells of a row, and the rows of a medicine, say together.
import { expect, test } from "vitest";
import { HIS_DAY, readMedicineText } from "../../support/medicine-table.ts";

const read = (table: string) => readMedicineText(table.replaceAll(" / ", "\n"), HIS_DAY).entries;

// prettier-ignore
test.each<[string, object[]]>([
  ["name,dose,directions / A,5 mg,Take 1 tablet daily", [{ dose: "1 tablet (5 mg)", at: ["07:30"] }]],
  ["name,dose,directions / A 5mg,10 mg,Take 2 tablets daily", [{ dose: "2 tablets (10 mg)" }]],
  ["name,dose,directions / A,0.5g,500mg bid", [{ dose: "0.5g", at: ["07:30", "18:00"] }]],
  ["name,directions,qty / A,twice a day,56", [{ at: ["07:30", "18:00"] }]],
  ["name,frequency,route / A,OD,Oral", [{ at: ["07:30"] }]],
  ["name,frequency,time / A,twice a day,09:00", [{ at: ["09:00", "18:00"] }]],
  ["name,frequency,time / A,every 8 hours,06:00", [{ at: ["06:00", "14:00", "22:00"] }]],
  ["name,frequency,notes / A,four times a day,at least 4 hours apart", [{ at: ["07:30", "12:10", "16:50", "21:30"] }]],
  ["name,frequency,duration,start / A,tds,7 days,2026-03-01", [{ from: "2026-03-01", until: "2026-03-07" }]],
  ["药名,频次,天数,开始日期 / 甲,每日一次,5,2026-03-01", [{ until: "2026-03-05" }]],
  ["name,dose,frequency,start,end / A,20 mg,daily,2026-03-01,2026-03-05 / A,10 mg,daily,2026-03-06,2026-03-10", [{ dose: "20 mg" }, { dose: "10 mg" }]],
  ["药名,早,中,晚,睡前 / 甲,1片,,1片,半片", [{ dose: "1片", at: ["07:30", "18:00"] }, { dose: "半片", at: ["21:30"] }]],
  ["name,dose,Mon,Tue,Wed,time / A,1,✓,,✓,09:00", [{ weekdays: ["mon"] }, { weekdays: ["wed"] }]],
  ["name,directions / A,1 at night / A,1 prn q6h max 2 doses a day", [{ at: ["21:30"] }, { as_needed: true }]],
  ["name,directions,called,what for / A,daily,the pink one,high blood pressure", [{ called: ["the pink one"], for: "high blood pressure" }]],
  ["药名,用法,备注 / 甲,每日一次,降压药", [{ called: ["降压药"] }]],
  ["name,directions,rescue / A,when needed,yes", [{ as_needed: true, rescue: true }]],
  ['name,directions / A 5 mg,"1 tablet q6h prn, max 20 mg a day"', [{ max_per_day: 4 }]],
  ['name,directions / A,"1 daily for the shakes. Avoid tea for 2 hours either side"', [{ for: "the shakes", note: "Avoid tea for 2 hours either side" }]],
  ["name,directions,start / A,1 tablet daily for 2/52,2026-03-01", [{ until: "2026-03-14" }]],
  ["name,dose / GTN spray,1-2 sprays", [{ dose: "1-2 sprays", as_needed: true, rescue: true }]],
  ["name,directions / Lisinopril 10 mg,lisinopril 10 mg daily", [{ dose: "10 mg" }]],
  ["药名,用法 / 阿司匹林肠溶片,阿司匹林100mg qd", [{ dose: "100mg" }]],
  ['name,directions / Senna tablets,"Senna 7.5mg, two at night with water"', [{ dose: "two", note: "with water" }]],
  ['name,directions / A,"Lipitor 20 mg daily, keep in the fridge, swallow whole, qty 30"', [{ note: "swallow whole, Lipitor, keep in the fridge" }]],
  ["name,directions,notes / A,1 tablet daily,carry your alert card", [{ note: "carry your alert card" }]],
  ["name,directions / A,1 at night. Store below 25C", [{ note: "Store below 25C" }]],
  ["name,directions / A,chew 1 tablet for 1 minute daily", [{ note: "chew, for 1 minute" }]],
  ["name,time / Simvastatin (evening),20:00", [{ at: ["20:00"] }]],
  ["药名,用法,用途 / 甲,每日一次,多发性硬化症", [{ for: "多发性硬化症" }]],
  ["name,directions,indication / A,daily,IHD", [{ for: "IHD" }]],
  ["name,days,time / Methotrexate (weekly),Mon,09:00", [{ weekdays: ["mon"] }]],
  ...["补中益气丸", "眩晕停", "三七片", "六味地黄丸", "午时茶", "日夜百服宁", "Co Q10", "Vitamin B12", "Evening primrose oil", "Nifedipine 24 hr", "Estradiol 50mcg/24hr", "One-Alpha", "5-FU", "Calcium 600 + D", "Day Nurse"].map(
    (name): [string, object[]] => [`name,frequency / ${name},twice a day`, [{ name, at: ["07:30", "18:00"] }]],
  ),
])("reads %s", (table, entries) => expect(read(table)).toMatchObject(entries));

// prettier-ignore
test.each<[string, RegExp]>([
  ["name,dose,directions / A,10 mg,Take 2 tablets daily", /"2 tablets" and "10 mg"/],
  ["name,dose,directions / A 5mg,10 mg,Take 1 tablet daily", /"1 tablet" and "10 mg"/],
  ["name,directions,notes / A,every morning,at night", /"morning" disagrees with "night"/],
  ["name,directions,notes / A,twice a day,three times a day", /"three times a day" disagrees with "twice a day"/],
  ["name,directions,notes / A,before food daily,after food", /"after food" disagrees with "before food"/],
  ["name,frequency,notes / A,once a day,on Sundays", /"on Sundays" disagrees with "once a day"/],
  ["name,frequency,days / A,Mon,Tue", /disagrees/],
  ["name,directions,time / A,1 tablet daily,08:00 20:00", /total or each dose/],
  ["name,directions,time / A,2 capsules with meals,08:00", /may mean every meal/],
  ["name,directions,time / A,take at 6:00,", /morning or evening/],
  ["name,directions,duration / A,for 5 days once a day,Ongoing", /"Ongoing" disagrees with "for 5 days"/],
  ["name,directions,prn / A,q6h prn max 2 doses a day,no", /disagrees/],
  ["药名,频次,早,晚 / 甲,一日两次,1片,", /disagrees/],
  ["name,directions / A,daily / A,daily after food", /may be the same dose/],
  ["name,directions,time / A,every morning, / A,,08:00", /may be the same dose/],
  ["药名,用法 / 沙丁胺醇,必要时1喷，另外早晚各1喷", /not understood/],
  ["name,directions / Salbutamol,2 puffs four times a day and when required", /more than one instruction/],
  ['name,directions / Senna 15 mg,"Senna 7.5mg, two at night"', /"7.5mg" disagrees with "Senna 15 mg"/],
  ["name,time,notes / A,08:00,carry your alert card", /not understood/],
  ["name,directions,notes / A,daily,Warfarin 5 mg", /not understood/],
  ["name,directions,notes / A,1 tablet daily,walk the dog every evening", /not understood/],
  ["药名,用法 / 甲,每日1片 周五 复诊", /not understood/],
  ["name,directions / Salbutamol,\"2 puffs when needed, football mornings\"", /not understood/],
  ["name,directions,time / A,4 tablets a day with meals,09:00", /one dose or several/],
  ["name,directions / Salbutamol,One nebule every 4 to 6 hours", /is a range/],
  ['name,directions / A 5/10 mg,"1 tablet q6h prn, max 20 mg a day"', /how many doses/],
  ["name,time,notes / A,08:00,avoid tea for 2 hours either side", /not understood/],
  ["name,time,delivery / A,08:00,Monday", /not a known heading/],
  ["name,time,route / A,08:00,oral weekly", /names no day/],
  ["name,time,strength / A,08:00,10 mg weekly", /may change the schedule/],
  ["name,time,indication / A,08:00,migraine attacks", /only when he needs it/],
  ["name,time,indication / A,08:00,pain if needed", /never prompted/],
  ["name,time / A,08:00 / Note: take all of these on Mondays", /may change a medicine's schedule/],
  ...["Methotrexate (weekly)", "Paracetamol PRN", "Aspirin - STOPPED", "Butrans 7 day patch", "Ibandronate once monthly", "Statin (evening)", "Simvastatin evening", "阿司匹林(已停)", "阿司匹林停用", "降压药每周一次"].map(
    (name): [string, RegExp] => [`name,time / ${name},08:00`, /row 2/],
  ),
])("refuses %s", (table, cause) => expect(() => read(table)).toThrow(cause));

test("all of a row's problems come at once", () => {
  expect(() => read("name,dose,time,start,notes / A,1-2 tablets,8,01/02/2026,ask Sue")).toThrow(
    /morning, evening.*\n.*day first or month first.*\n.*"ask Sue".*\n.*is a range/,
  );
});
