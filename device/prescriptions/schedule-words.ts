// The words that say how much and when. A key is what they mean, as one token or several: "bid" is "2 times per day".
// A token is `kind:value:unit`, or a bare number. In a value, (a|b) is a choice and [a] may be left out.

const A_DAY = "(24|twenty four) (h|hr[s]|hour[s])";

export const SCHEDULE_WORDS: Record<string, string> = {
  comma: ", | ; | . | : | 。 | ! | · | •",
  and: "and | & | + | plus | 、 | 和 | 及 | 以及 | 与 | 并 | 且",
  or: "or | 或 | 或者",
  to: "to | ~ | through | thru | 至 | 到",
  dash: "-",
  x: "x | × | *",
  a: "a | an",
  per: "per | /",
  every: "every | each | q | 每 | 每个 | 每逢 | 逢",
  other: "other",
  skip: "隔 | 每隔",
  apiece: "各",
  times: "time[s] | 次 | 回 | 遍 | 顿",
  doses: "dose[s]",
  minute: "minute[s] | min[s] | 分钟",
  hour: "hour[s] | hr[s] | h | [个]小时 | [个]钟头",
  hourly: "hourly | hrly",
  day: "day[s] | d | 天 | 日",
  week: "week[s] | wk[s] | 周 | [个]星期 | [个]礼拜",
  month: "month[s] | monthly | qmonth[ly] | qm | year[s] | yearly | annually | quarterly | [个]月 | 年 | 季度",

  equals: "=",

  "1 times": "once",
  "2 times": "twice",
  "3 times": "thrice",
  "every day": "daily | everyday | qday | qdaily | dly | 天天 | 每一天",
  "per day": `(in|within|per|/) [a|any] ${A_DAY} [period] | in (a|one|1|any one) day | (24|二十四)小时(内|之内) | (一|1)(日|天)[内]`,
  "1 times per day": "qd | q1d | [as] [a] single daily dose",
  "2 times per day": "bid | bd | bds",
  "3 times per day": "tid | tds",
  "4 times per day": "qid | qds",
  "every other day": "[every] alternate day[s] | alt days | every (second|2nd) day | 隔日 | 隔天 | 隔一(日|天)",
  "every week": "weekly | qw | qwk | qweek[ly]",
  "every other week": "fortnightly | (every|a|per) fortnight | alternate weeks | 隔周",
  od: "od",

  morning: "morning[s] | morn | am | 早 | 晨 | 早上 | 早晨 | 清晨 | 上午 | 早间",
  "morning and evening": "一早一晚",
  "every morning": "qam | mane | om",
  waking: `(on|upon|after) (waking [up]|rising|awakening|getting up) | first thing | (晨|早)起[后|时] | 起床[后|时]`,
  noon: "midday | mid day | lunchtime[s] | lunch time | 中 | 午 | 中午 | 午间",
  "noon:720": "[12] noon | 正午",
  afternoon: "afternoon[s] | mid afternoon | 下午 | 午后",
  evening: "evening[s] | pm | teatime | tea time | (dinner|supper)time | 晚 | 晚上 | 傍晚 | 晚间",
  "every evening": "qpm",
  night: "night[s] | nighttime | night time | 夜间 | 夜里 | 夜晚",
  "every night": "nightly | nocte | qn | qnight[ly] | 每晚[上] | 每夜",
  "per night": "/ 晚",
  "night:1440": "[12] midnight | 午夜",
  bedtime: `bedtime | bed time | (before|on) (bed|going to (bed|sleep)|sleep[ing]|retiring) | last thing at night
    at hs | hs at bedtime | [临]睡[觉]前 | 临睡[时] | 入睡前 | 就寝前 | 睡觉时`,
  "every bedtime": "qhs | q hs | qbedtime",
  breakfast: "breakfast [time] | first (meal|food [or drink]) of the day",
  lunch: "lunch | (noon|midday) meal",
  dinner: "dinner [time] | supper [time]",
  mainMeal: "(main|largest|biggest) meal [of the day]",
  food: "food | meal | eating | a snack | 饭 | 餐 | 进餐 | 进食 | 用餐 | 吃饭 | 就餐",
  meals: "meals | mealtimes | meal times | 每次(饭|餐)",
  everyMeal: "(each|every) [main] meal | all meals | [一日|每日|每天]三餐 | 每餐 | 每顿[饭]",
  before: "[just|immediately|shortly|right] before | prior to",
  after: "[just|immediately|shortly|right] after | following",
  with: "随 | [together|along] with | with [the] first (bite|mouthful) of | with or [just|immediately|soon] after | during or after",
  prior: "前 | 之前 | 以前",
  later: "后 | 之后 | 以后",
  "food prior": "(饭|餐)前(即刻|立即)",
  "food later": "(饭|餐)后(即刻|立即|即)",
  "food during": "(饭|餐|进餐|用餐|吃饭|就餐|进食)(中|时|的时候) | (饭|餐)(中|时)或(饭|餐)后",
  "before food": "后[再|方可|才能](进食|吃饭|用餐)",
  "after breakfast": "吃(完|过)早(饭|餐)[后]",
  "after lunch": "吃(完|过)(午|中)(饭|餐)[后]",
  "after dinner": "吃(完|过)晚(饭|餐)[后]",
  "after food": "吃(完|过)饭[后]",
  "food noon food": "餐中餐 | 饭中饭",
  "with food": "随(餐|饭) | (与|和|随|同)(食物|餐|饭|第一口饭|第一口主食)[同|一起|同时|一同][服]",
  "with morning food": "与早(餐|饭)[同|一起]",
  "with noon food": "与(午|中)(餐|饭)[同|一起]",
  "with evening food": "与晚(餐|饭)[同|一起]",
  "with meals": "at (meals|mealtimes|meal times)",
  "with everyMeal": "随三餐 | 三餐(时|中)",
  "before meals": "ac",
  "after meals": "pc",
  "before meals and bedtime": "achs | qachs | (ac|qac) (and|&) hs",
  fasting: "[on] [an] empty stomach | when your stomach is empty | fasting | 空腹[时]",

  "weekday:1": "mon | monday[s]",
  "weekday:2": "tue[s] | tuesday[s]",
  "weekday:3": "wed[s] | wednesday[s]",
  "weekday:4": "thu | thur[s] | thursday[s]",
  "weekday:5": "fri | friday[s]",
  "weekday:6": "sat | saturday[s]",
  "weekday:7": "sun | sunday[s]",
  "weekday:1 weekday:3 weekday:5": "mwf | m / w / f | m , w , f | m w f",
  "weekday:1 to weekday:5": "weekday[s]",
  "weekday:6 weekday:7": "weekend[s] | 周末",
  sameDay: "[on] the same day [(each|every|of the) week]",
  "every week sameDay": "每周(固定|同)[的][一](天|日)",

  needed: `[only] prn | [only] (as|when|if|whenever|where|as and when) (needed|required|necessary|need be|you need it) [only]
    on demand | [仅|只][在]必要时 | 按需`,
  max: `max [.] [of] | [up to] [a] maximum [of] | at most | (no|not) more [often] than | limit [of]
    (do not|don't|never|not to) (exceed|(take|use) more than) | not exceeding | 最多 | 至多 | 最大 | [最多]不[得|要|可|能|宜|应]超过 | 不多于`,
  "max per day": "mdd | max[imum] daily (dose|amount) [of]",
  upTo: "up to",
  least: `at least | [a] minimum [of] | (leave|wait|allow) [at least] [a gap of] | no less than
    至少 | 最少 | 不[得]少于 | 以上`,
  "least:1": "about | approximately | 约 | 大约 | 左右",
  within: "within | 内",
  apart: "apart | between [each] dose[s] | [两次|每次][用药|服药|给药][之间][需|应|须]间隔[时间] | 间隔 | 相隔",
  repeat: "[may|can] [be] repeat[ed] | [可][以]重复[用药|使用|服用]",
  divided: "divided [into|in] | split (into|in) | 分 | 分为 | 分成",
  evenly: "(space|spread) [the] doses evenly [throughout the day] | evenly spaced | at (regular|even) intervals",
  atOnce: "顿服",
  for: "for",
  course:
    "连[续](吃|服|用|服用|使用|口服|用药) | 连续 | 持续 | 共 | 共计 | [为](一|1)[个]疗程 | 疗程[为] | [a] course [of] | [a] total of",
  finish: `(complete|finish) the [full|whole|entire|prescribed] course | until (finished|gone|all taken)
    [keep taking this medicine] until the course is (finished|complete[d]) [, unless you are told to stop]`,
  ongoing: `ongoing | long term | lifelong | life long | for life | indefinite[ly]
    长期 | 终身 | 终生 | 至今 | 服用中`,
  from: "from | starting [on|from] | start[ed] [on] | since | 从 | 自 | 起 | 开始",
  until: "until | till | til | 直至 | 直到 | 为止 | 止",
  off: "[days] off",
  directed: `[or] as (directed|prescribed|instructed|advised) [by [your|the|a] (doctor|physician|prescriber|gp)]
    [或|请](遵|按|遵照|按照)医嘱`,

  "piece:1:item": `tablet[s] | tab[s] | pill[s] | caplet[s] | capsule[s] | cap[s] | softgel[s] | sachet[s] | packet[s] | patch[es]
    lozenge[s] | suppository | suppositories | pessary | pessaries | vial[s] | ampoule[s] | ampule[s] | nebule[s] | gummy | gummies
    injection[s] | syringe[s] | 片 | 粒 | 颗 | 丸 | 袋 | 包 | 支 | 贴 | 枚 | 锭 | 小包 | 小袋 | 针 | 泡 | #`,
  "piece:1:puff": "puff[s] | inhalation[s] | actuation[s] | spray[s] | squirt[s] | pump[s] | 喷 | 吸 | 揿",
  "piece:1:drop": "drop[s] | gtt[s] | 滴",
  "piece:1:spoon": "spoon[ful][s] | teaspoon[ful][s] | tsp | 勺 | 匙 | 茶匙",
  "piece:1:scoop":
    "scoop[s] | capful[s] | tablespoon[ful][s] | tbsp | application[s] | app[l] | applicatorful | 汤匙 | 格",
  "measure:1:mg": "mg[s] [total] | milligram[s] | 毫克",
  "measure:1000:mg": "g [total] | gm | gram[s] | 克",
  "measure:0.001:mg": "mcg [total] | μg | ug | microgram[s] | 微克",
  "measure:1:ml": "ml[s] | cc | millilit(re|er)[s] | 毫升",
  "measure:1:unit": "[international] unit[s] [total] | iu | u | [个][国际]单位",
  "measure:10000:unit": "万(单位|iu)",
  "measure:1:meq": "meq | mmol",
  pack: "box[es] | bottle[s] | pack[s] | tube[s] | 盒 | 瓶 | 板 | 管",
  some: "[a] (thin (layer|film)|small amount|pea sized amount) | 适量 | 少许 | 少量 | 薄薄一层 | 一薄层",

  // No rule reads what follows, or only a narrow one. They are listed so that no remark can hide them.
  twoWay:
    "qod | hs | bt | biw | tiw | biweekly | bi weekly | t / th / s | sos | 需要时 | 每周(一|二|三|四|五)(天|日) | 每周六天",
  single: `stat | st | now | immediately | at once | [as] [a] single [dose] | one off | once only | one (dose|time) only
    立即 | 即刻 | 马上 | 立刻 | 一次性 | 单次 | 单剂 | 临时`,
  stop: `stop[ped|ping] | hold | held | withh(o|e)ld | omit[ted] | skip[ped] | pause[d] | suspend[ed] | discontinue[d] | dc
    cease[d] | cancel[led|ed] | withdrawn | finished | completed | expired | ended | no longer | not (taking|in use) | inactive
    [已|暂]停[用|服|药|止] | 暂缓 | 取消 | 作废 | 不(吃|用|服)了 | 不再 | 已(吃|服|用)完 | 禁用`,
  step: `then | thereafter | followed by | taper[ing|ed] | wean[ing] | titrate[d] | titration | reducing | increase | increasing
    decrease | decreasing | loading | initial[ly] | sliding scale | according to | depending | adjust[ed] | double | halve
    然后 | 随后 | 此后 | 改为 | 首(次|剂|日) | 负荷 | 起始 | 初始 | (减|加|增)(量|半|倍|至|到|服) | 递(减|增) | 逐渐 | 调整 | 根据 | 酌情 | 酌减`,
  when: "if | when | whenever | in case of | at [the] (onset|first sign[s]|start) of | 如 | 若 | 如果 | 当",
  whenever: "时 | 的时候",
  episode: `attack[s] | episode[s] | flare[s] [up[s]] | breakthrough | acute | emergency | emergencies | rescue | onset | bout[s] | fit[s] | spell[s]
    exacerbation[s] | outbreak[s] | severe | sudden | 发作 | 急性 | 急救 | 应急 | 严重 | 剧烈`,
  weighty: `only | except | unless | but | while | during | upon | first | second | third | last | next | again | extra | additional
    another | more | less | fewer | instead | alternat(e|ing|ely) | today | tonight | tomorrow | yesterday | soon | later | early | late
    overnight | daytime | awake | sometimes | occasional[ly] | often | rarely | usually | frequent[ly] | intermittent[ly] | needs
    need[ed] | required | necessary | optional | temporar(y|ily) | short term | trial | standby | reserve | spare | back up | backup
    cycle[s] | period[s] | season[al] | spring | summer | autumn | winter | holiday[s] | travel[ling] | flight[s] | flying | trip[s]
    surgery | operation | procedure[s] | op | pre | post | dental | dentist | scan | dialysis | chemo[therapy] | exercise | exertion
    sex | intercourse | inr | level[s] | reading[s] | result[s] | worse[ns] | gone | resolve[s|d] | clear[s|ed] | heal[s|ed] | settle[s|d]
    child[ren] | elderly | kg | odd | even | change | replace | remove | switch[ed] | swap[ped] | yet | previous[ly] | old | was
    january | february | march | april | june | july | august | september | october | november | december
    先 | 再 | 第 | 仅 | 只 | 除 | 但 | 加 | 减 | 增 | 改 | 换 | 暂 | 备用 | 视 | 情况 | 期间 | 今 | 明 | 昨 | 白天 | 偶尔 | 有时 | 短期 | 交替 | 轮流
    单(日|号) | 双(日|号) | 号 | 工作日 | 冬 | 夏 | 春 | 秋 | 术 | 透析 | 化疗 | 运动 | 旅行 | 乘 | 好转 | 消失 | 儿童 | 小儿 | 老年 | 岁 | 体重 | 者 | 才 | 就 | 了`,
};

/** What is said for an abbreviation that ends up in an amount or a note. */
export const SPELT_OUT: Record<string, string> = {
  "#": "片",
  tab: "tablet",
  tabs: "tablets",
  cap: "capsule",
  caps: "capsules",
  gtt: "drop",
  gtts: "drops",
  tsp: "teaspoon",
  tbsp: "tablespoon",
  ac: "before food",
  pc: "after food",
  sl: "under the tongue",
  sc: "under the skin",
  sq: "under the skin",
  app: "application",
  appl: "application",
  subcu: "under the skin",
  subq: "under the skin",
  subcut: "under the skin",
  ih: "皮下注射",
  im: "into a muscle",
  pr: "rectally",
  ou: "in both eyes",
  inh: "inhaled",
  neb: "nebuliser",
};
