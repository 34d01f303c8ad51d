// The words of remarks and purposes, in the notation of schedule-words.ts. None of them may say when, how often or how
// long: a remark that is made of these alone is kept as a note.

const DOCTOR = "[your|the|a] (doctor|gp|physician|pharmacist|prescriber)";
const DO_NOT = "(不要|不可|不得|不能|不宜|勿|请勿|切勿|避免)";

export const REMARK_WORDS: Record<string, string> = {
  take: `take[n] | takes | taking | (to|should|must) be (taken|used|given|applied|inhaled|injected|instilled|inserted|put) | tk
    use[d] | give[n] | administer[ed] | apply | inhale | inject | instil[l] | insert | place | put | drink | sig | directions
    服 | 服用 | 吃 | 使用 | 服药 | 吃药 | 用药 | 给药 | 取 | 喝 | 饮 | 饮用 | 应用 | 予 | 给予 | 用法 | 用量 | 用法用量`,
  oral: "by mouth | [by|via] [the] oral [route] | orally | po | per os | 口服 | 内服 | 经口",
  glue: `the | your | his | her | this | it | them | these | of | at | @ | on | onto | by | let | [all] together | [a]round the clock | is | be | should
    please | always | preferably | ideally | total | amount | dosage | contents | adult[s] | for adults | as | regular[ly] | continue[d]
    (delayed|extended|sustained|modified|slow|prolonged) release [(12|24) (hr|hour)] | enteric coated | ec | er | sr | cr | xl | mr
    继续 | (服药|用药|治疗)期间 | 时间 | 频次 | 坚持 | 规律 | 按时
    在 | 的 | 地 | 请 | 应 | 宜 | 需 | 须 | 要 | 可 | 可以 | 建议 | 最好 | 为 | 将 | 本品 | 成人 | 成年人 | 一般 | 通常 | 常用量 | 剂量 | 推荐 | 注意 | 均 | 装 | 即可`,
  via: "via | using",
  into: "in | into | 用 | 以 | 于 | 加入 | 兑",
  medicine:
    "route | medicine | medication | med[s] | inhaler | puffer | cream | ointment | gel | syrup | solution | powder | 药 | 药物 | 药片 | 胶囊 | (水蜜|大蜜|小蜜|浓缩|水)丸 | 片剂 | 颗粒",
  water: `[cold|warm|hot|drinking|plain|tap] water | fluid[s] | liquid[s] | [orange|fruit] juice | milk | beverage | apple[ ]sauce | yog[h]urt | a drink
    [温|凉|热|白|冷|清|沸][开]水 | 温白开[水] | 牛奶 | 果汁 | 淡盐水 | 黄酒 | 姜汤`,
  vessel: "glass[es] | glassful | cup[s] | oz | ounce[s] | [大|小|满]杯",
  // The 1 marks what can be forbidden without forbidding the medicine.
  "how:1":
    "swallow[ed] | chew[ed] | suck | crush[ed] | dissolve | mix[ed] | rub | break | split | cut | 嚼服 | 嚼碎[后] | 咀嚼[后] | 吞咽 | 咽下",
  how: `whole | to be (swallowed|chewed|sucked|dissolved) | sucked | dissolved | chewable | disperse[d] | melt
    allow to (dissolve|melt) | stir[red] | dilute[d] | sprinkle[d] | shake [well] [before (use|using|each use)] | massage
    gently | thinly | sparingly | liberally | generously | slowly | thoroughly | well | plenty | full | large
    gargle | swish | spit [out] | rinse [[your|the] mouth] [out] [with water] [after [each] (use|using|dose)|afterwards]
    sublingual[ly] | sl | under [the|your] (tongue|skin) | buccal[ly] | topical[ly] | transdermal[ly] | external[ly] | for external use [only]
    subcutaneous[ly] [injection] | sc | sq | subq | sub q | subcu[t] | as a (soap substitute|moisturi(s|z)er) | s / c | ih | intramuscular[ly] | im | intravenous[ly] | iv | ivgtt | rectal[ly] | pr | per rectum
    vaginal[ly] | [intra]nasal[ly] | ophthalmic | otic | inhaled | inh | (by|via|for) inhalation [route] | spacer | neb | nebuli(s|z)(er|ation|ed|e)
    with or without (food|meals) | [at] [about|around] the same time[s] | clean | dry | intact
    含服 | 含化 | 舌下 | 吞服 | 整(片|粒|颗) | 冲服 | 送服 | 送下 | 冲泡[后] | 冲开[后] | 温服 | 调服 | 泡服 | 同服 | 化服
    (溶解|溶化|化开|稀释|混匀|搅匀|摇匀|洗净|清洗|清洁)[后] | 溶于 | 溶入 | 倒入 | 放入 | 置于 | 塞入 | 纳入 | 滴入 | 喷入 | 喷于 | 贴于 | 滴于 | [使]用前摇匀 | 服用前摇匀
    外用 | 外(涂|敷|贴|搽|擦|洗) | 涂[抹|擦|搽|敷] | 搽 | 敷 | 贴敷 | 薄涂 | 均匀 | 轻轻 | 按摩 | 轻揉 | 局部 | 缓慢 | 慢慢 | 充分 | 大量 | 足量
    (洗净|清洗|清洁)患处后 | 口服或(舌下含服|含服|嚼服) | 吸入 | 雾化 | 喷雾 | 皮下[注射] | 肌(肉|内)注射 | 肌注 | 静脉(注射|推注|滴注|输液) | 静(滴|注|推) | 注射 | 滴(眼|鼻|耳) | 点眼 | 喷(鼻|喉) | (塞|纳)肛 | 含漱 | 漱口 | (用|吸|吸入|使用|用药)(后|完|完后)[请][用清水|清水]漱口
    ${DO_NOT}空腹 | (do not take|not) on an empty stomach | 多(喝|饮)[一点|点|些]水 | (饭|餐)前[或|、][饭|餐]后[服|服用](均可|皆可|都可以) | 不受(进食|饮食|食物)影响 | (固定|同一)时间`,
  body: `[(each|both|left|right|affected|operated|each affected)] (eye[s]|ear[s]|nostril[s]|knee[s]|leg[s]|foot|feet|hand[s]|arm[s])
    per nostril | ou | [affected|painful] (area[s]|skin|joint[s]) | nose | mouth | tongue | cheek | throat | lungs | scalp | face | chest | back | abdomen
    thigh | upper arm | rectum | vagina | nail[s] | wound | shoulder | neck | lips
    (双|左|右|患|每|每只|两)[侧](眼|耳) | [每|每个|每侧|双侧|两侧|左侧|右侧](鼻孔|鼻腔) | 每侧 | 眼睑内 | 结膜囊[内] | 眼内 | 患处 | 患部 | 痛处 | 皮肤 | 腹部 | 胸(前|部) | 背部 | 口腔 | 口中 | 肛门[内] | 直肠 | 阴道`,
  remark: `small | little | big | tiny | round | oval | oblong | white | pink | blue | red | yellow | green | orange | brown | purple | grey | black
    coated | scored | new [medicine|medication] | unchanged | no change[s] | (dose|dosage) (increased|reduced|decreased|changed|unchanged)
    (increased|reduced) dose | important | own supply | otc | over the counter | generic | sugar free | blister | dosette | pill box
    (keep|kept|store[d]) | refrigerate[d] | fridge | refrigerator | room temperature | cool | dark | original (container|packaging)
    protect from (light|moisture) | out of [the] [sight and] reach of children | kitchen | drawer | cupboard | bedside | shelf | warning | caution
    (do not|don't|never) stop [taking] [this [medicine|medication]|it] [suddenly|abruptly]
    do not stop taking this medicine (unless your doctor tells you to [stop]|except on your doctor's advice)
    do not take [milk ,] indigestion remedies at the same time [of day] [as this medicine]
    if (sleepy|drowsy|affected|this happens) [,] do not drive [(or|/) (use|operate) [tools or] machine(s|ry)] | evening primrose
    白色 | (红|黄|蓝|绿|粉|粉红|棕|橙|黑|紫)色 | 白 | 小 | 大 | 圆 | 圆形 | 椭圆[形] | 新药 | 新开[的] | 新(增|加)[药物] | 原有 | 不变 | 剂量已(增加|减少) | 重要 | 自费 | 医保 | 自备 | 进口 | 国产
    冷藏 | 冰箱[里] | 避光 | 遮光 | 密封 | 常温 | 阴凉[处] | 干燥[处] | 保存 | 存放 | 放[在] | 抽屉[里] | 床头[柜] | 药盒[里] | 别忘[了|记] | 记得
    ${DO_NOT}[擅自|自行|随意|突然|随便](停药|停用|停服) | (低盐|低脂|清淡|低盐低脂)饮食 | 饮食清淡 | (儿童|小儿)[用量]酌减 | 孕妇(慎|禁|忌)(用|服)`,
  upright: `(stay|remain|sit|stand|keep|sitting|standing) [or (stand|standing)] upright | (do not|don't) lie down | (sit|stand) up
    保持(直立|站立|坐位|上身直立|坐位或站立) | ${DO_NOT}(躺下|平躺|平卧|卧床|躺卧)`,
  no: `no | not | do not | don't | never | avoid | without | must not | ${DO_NOT} | 不 | 别 | 忌 | 禁 | 禁止 | 严禁 | 戒 | 未 | 没 | 无`,
  caution: `alcohol[ic] | grapefruit | cranberry | dairy | antacid[s] | indigestion remedies | nsaids | drive | driving | machine[s|ry]
    sunlight | sunshine | (the|direct) sun | sun exposure | freeze | open | other paracetamol | anything else containing
    酒 | 饮酒 | 喝酒 | 酒精 | 西柚 | 葡萄柚 | 柚子 | 浓茶 | 茶 | 咖啡 | 辛辣 | 生冷 | 油腻 | 开车 | 驾驶 | 驾车 | 掰开 | 打开 | 拆开 | 掰 | 碾碎 | 压碎 | 研碎 | 嚼 | 冷冻 | 日晒`,
  effect: `(may|can|might) (cause|make you|make him|colour|color|discolour|discolor|turn) | side effect[s]
    可[能][会](引起|导致|出现|致) | 副作用`,
  advice: `(see|tell|call|ask|consult|contact|ring) ${DOCTOR} | seek medical (advice|help|attention) | [及时|立即](就医|就诊) | 咨询(医生|医师|药师) | 随诊`,
  monitor: `[gp to] (review|monitor|check|recheck) | follow up | [定期|门诊][注意](复查|监测|复诊|随访|观察|有无)`,
  doctor: "dr [.] | doctor | gp | (prescribed|started) by [dr [.]] | (医生|大夫|医师|主任)[开|开的]",
  called: "[he|she] calls it | called | known as | [他|她]叫它 | 俗称 | 又叫",
  everyday:
    "blood thinner | painkiller | pain killer | laxative | antibiotic | statin | diuretic | preventer | reliever | 安眠药 | 消炎药",

  vital: `pulse | heart rate | hr | sbp | systolic [bp|blood pressure] | bp | blood (pressure|sugar|glucose) | glucose
    心率 | 脉搏 | 血压 | 收缩压 | 血糖`,
  beyond: "[is] (below|under|less than|above|over|greater than) | < | > | ≤ | ≥ | 低于 | 小于 | 高于 | 大于 | 超过",
  rate: "bpm | mmhg | mmol / l | mg / dl | beats (a|per) minute | 次 / (分|分钟|min) | 次每分[钟] | 毫米汞柱",
  indicated: "indication[s] | reason | dx | related to | 用于 | 适用于 | [临床]用途[为]",
  treat: `to [help] (treat|lower|reduce|control|relieve|protect|improve|thin|ease|manage|strengthen|regulate|slow) | to help [with|you]
    (relief|treatment|control) of | 治 | 治疗 | 降 | 降低 | 控制 | 缓解 | 改善 | 保护 | 调节 | 稳定 | 抗 | 护 | 补 | 补充 | 促进 | 营养`,
  prevent:
    "to (reduce|lower) [the|your] risk [of] | to [help] prevent | prevention [of] | prophylaxis | 预防 | 防止 | 防",
  ailment: `pain[s] | ache[s] | headache[s] | migraine[s] | fever | temperature | nausea | vomiting | sickness | dizziness | dizzy | vertigo | cough
    wheez(e|ing|y) | breathless[ness] | short[ness] of breath | sob | breathing | asthma | copd | angina | heart [failure|attack[s]] | af | afib | fibrillation
    hypertension | htn | cholesterol | lipids | [type (1|2|one|two)] diabetes | dm | sugar[s] | thyroid | bone[s] | gout | blood | clot[s] | stroke[s]
    dvt | circulation | swelling | oedema | edema | (fluid|water) retention | constipation | constipated | diarrh(oea|ea) | bowel[s] | stomach | reflux | gerd
    heartburn | indigestion | acid | ulcer[s] | gas | sleep[ing] | anxiety | agitation | depression | mood | memory | dementia | parkinson['s|s]
    seizure[s] | epilepsy | spasm[s] | [night] cramps | nerve[s] | allerg(y|ies) | allergic reaction[s] | hay fever | anaphylaxis | itch[ing|y] | rash | eczema | infection[s]
    uti | bladder | prostate | bph | kidney[s] | liver | glaucoma | dry eye[s] | congestion | inflammation | deficiency | supplement[ation] | symptom[s]
    tremor | palpitations | tightness | discomfort | drowsiness | drowsy | sleepy | bleeding
    痛 | 疼 | 疼痛 | 发(热|烧) | 高热 | 咳[嗽] | 痰 | 喘[息] | 气(短|促|喘) | 呼吸困难 | 憋气 | 胸闷 | 心(慌|悸|衰|脏|绞痛) | 房颤 | 头晕 | 眩晕 | 恶心 | 呕吐 | 便秘 | 腹泻
    失眠 | 睡眠 | 睡不着 | 焦虑 | 抑郁 | 过敏 | [瘙]痒 | 皮疹 | 水肿 | 感染 | 感冒 | 不适 | 不舒服 | 症状 | 出血 | 高血压 | 血脂 | 胆固醇 | 尿酸 | 血栓 | 血小板[聚集] | 斑块
    中风 | 脑梗 | 骨质疏松 | 贫血 | 前列腺[增生] | 甲(减|亢) | 青光眼 | 胃[酸|黏膜] | 肝[功能] | 肾[功能] | 循环 | 神经 | 心室率 | 病 | 症 | 炎 | 钙 | 钾
    降(压|糖|脂) | 调脂 | 抗凝 | 利尿 | 止(痛|疼|咳|泻|吐|血|痒) | 镇痛 | 退(烧|热) | 平喘 | (化|祛)痰 | 通便 | 助眠 | 安神 | 抑酸 | 消(炎|肿) | 活血[化瘀]`,
};

/** An English word with one of these endings names an illness. */
export const ILLNESS = /.{3}(?:itis|a?emia|osis|algia|pathy|ism|somnia|rhythmia)$/i;
