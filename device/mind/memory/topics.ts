// He may ask by a kindred word: "my eyes" for a cataract. Such a match is a hint, and never makes two facts the same.
import { plainWords, stemOf } from "./terms.ts";

/** A line is a topic: words for the whole of it, then for its parts. One part is no hint of another. */
const BODY = `
  eye, eyesight, sight, optician, optometrist, 眼, 视力: cataract, glaucoma, glasses, specs, 白内障, 青光, 花镜, 眼镜
  ear, hearing, deaf, audiologist, 耳, 听力: 助听
  tooth, teeth, dental, dentist, 牙: dentures, filling, crown
  foot, feet, toenail, toe, chiropodist, podiatrist, 脚: shoe, slipper, bunion, 鞋
  heart, ticker, cardiologist, cardiology, 心脏, 心内, 心血管: pacemaker, stent, angina, bypass, 支架, 冠心, 起搏, 搭桥, 心电图
  leg, joint, physio, 腿, 关节, 骨科: knee, hip, ankle, arthritis, 膝, 髋
  chest, lung, breath, breathing, cough, 肺, 喘, 咳, 呼吸: asthma, inhaler, oxygen, 气管, 吸氧, 制氧
  stomach, tummy, bowel, digestion, 胃, 肠, 肚子, 消化: ulcer, hernia, gallbladder, appendix, 胆, 阑尾
  sugar, diabetes, diabetic, glucose, 血糖, 糖尿病: insulin, 胰岛素
  skin, dermatologist, itch, 皮肤, 痒: eczema, rash, 湿疹, 疹
  fracture, break, 骨折, 摔断, 摔坏: bone, plaster, 石膏
  cream, ointment, gel, lotion, rub, 膏, 抹, 擦, 涂: 贴
  operation, operate, surgeon, 手术, 开刀, 开的刀, 动刀: replacement, removed, gallbladder, appendix, hernia, cataract, bypass, stent, 支架, 置换, 切除
  jab, injection, vaccine, booster, 疫苗, 针: flu, covid, shingles, 流感
  test, check, scan, checkup, examination, 体检, 检查, 化验, 复查: x ray, mri, ultrasound, 抽血, 验血, 拍片, b超, ct
  fasting, empty stomach, not eat, 空腹: breakfast, 早饭, 早餐
  hair, haircut, barber, hairdresser, trim, 头发, 理发, 剃头, 剪头, 理头: perm, salon, 烫发, 染发
  illness, ill, condition, disease, wrong with, diagnosed, 病: diabetes, asthma, arthritis, stroke, cancer, parkinson, 血压, 血糖, 哮喘, 糖尿病, 冠心, 脑梗, 中风, 痛风
  doctor, gp, dr, specialist, 医生, 大夫, 看病: surgery, clinic, hospital, consultant, 医院, 诊, 医保, 挂号, 卫生站, 主任
  avoid, allowed, must not, can not eat, can not have, can not take, should not, steer clear, stay off, 忌口, 忌, 不能, 不吃, 不让, 不得: allergic, allergy, cut down, give up, intolerant, 过敏, 少吃, 戒
  allergic, allergy, reaction, intolerant, disagree, 过敏: rash, swell, 疹
  medicine, medication, pill, prescription, drug, antibiotic, painkiller, 药: penicillin, aspirin, codeine, warfarin, statin, chemist, pharmacy, 霉素, 头孢, 磺胺, 阿司匹林
  temperature, fever, thermometer, 体温, 发烧: 退烧
  walker, frame, zimmer, rollator, 助行器, 助步器: wheelchair, scooter, 轮椅`;

const HOME = `
  document, papers, paperwork, 证件: passport, certificate, licence, deeds, policy, 身份证, 户口, 护照, 房产证, 结婚证, 退休证
  clothes, clothing, wear, 衣服, 衣裳, 穿: coat, jumper, cardigan, suit, scarf, dress, shirt, trousers, 羽绒, 毛衣, 棉袄, 外套, 裤, 衬衫, 大衣
  jumper, sweater, pullover, cardigan, woolly, 毛衣, 羊毛衫: 背心
  trousers, waist, 裤, 腰围: belt, 皮带
  shoe, cobbler, 鞋: slipper, heel
  flask, thermos, 保温杯, 暖壶, 水杯: mug, cup
  hat, cap, 帽: 围巾
  bedding, bedclothes, linen, 被褥, 铺盖: sheet, duvet, quilt, blanket, pillow, 被子, 棉被, 床单, 毯, 枕
  jewellery, jewelry, valuables, 首饰, 值钱: necklace, bracelet, brooch, pearls, earring, 镯, 项链, 戒指, 耳环
  heating, heat, thermostat, 暖气, 供暖, 取暖: boiler, radiator, temperature, heater, 空调
  bath, shower, hot water, 洗澡, 热水, 淋浴: immersion, boiler
  electricity, electric, power, trip, fuse, 停电, 跳闸, 闸, 总开关, 保险丝: meter, light, 电表, 电卡
  leak, plumber, drip, blocked, burst, 漏水, 水管, 堵: tap, pipe, drain, toilet, 龙头, 马桶, 下水
  stopcock, stop tap, valve, water off, off the water, mains, 阀: 关
  appliance, 家电, 电器: washing machine, fridge, cooker, 洗衣机, 冰箱, 电视, 空调, 热水器
  washing machine, washer, laundry, washing, 洗衣: launderette, detergent
  cooker, oven, stove, hob, 灶, 炉: microwave, 微波
  repair, fix, mend, broken, handyman, odd job, 修, 坏了: serviced, electrician, plumber, 电工
  tool, toolbox, 工具: hammer, screwdriver, spanner, drill, pliers, 锤, 螺丝刀, 改锥, 扳手, 钳子
  sewing, needle, thread, 针线, 缝: scissors, button, 剪刀, 剪子
  charger, charge, charging, 充电: cable, lead, battery, 电池
  ipad, tablet, computer, laptop, 平板, 电脑: email
  lock, unlock, locked out, get in, let me in, get into, 锁, 开门, 门禁, 单元门, 进门, 进不去: key, pin, code, password, 钥匙, 密码
  clean, cleaner, housework, 打扫, 卫生, 家务, 保洁, 收拾屋: hoover, ironing, laundry, 钟点工, 小时工
  garden, gardener, gardening, grass, lawn, mow, 院子, 菜地: hedge, weed, allotment
  rubbish, bin, binmen, dustmen, refuse, 垃圾: recycling, 废品
  photo, photograph, picture, snap, album, 照片, 相片, 相册, 影集: 合影, 全家福
  decoration, tinsel, fairy lights, bauble, 灯笼: christmas, 春联
  address, house number, flat number, 门牌, 地址, 几号楼, 几楼, 几层: postcode, street, road, 号楼, 单元, 栋
  upstairs, above, 楼上: top floor
  downstairs, below, 楼下: ground floor
  neighbour, next door, 邻居, 街坊: opposite, across the road, upstairs, downstairs, 对门, 隔壁, 楼上, 楼下
  council, warden, 居委会, 社区, 街道: 网格员, 物业
  care home, nursing home, 养老院, 敬老院, 护理院: sheltered
  pet, animal, 宠物: cat, dog, rabbit, tortoise, goldfish, 猫, 狗, 龟, 金鱼
  bird, 鸟: budgie, parrot, canary, 鹦鹉, 画眉, 八哥
  plant, flower, 花: orchid, rose, geranium, 兰, 月季, 绿萝, 茉莉, 菊`;

const ERRANDS = `
  shopping, groceries, shop, supermarket, 买菜, 买东西, 超市: market, delivery, order, tesco, sainsbury, asda, waitrose, morrisons, walmart, 菜场, 市场
  deliver, delivery, 送来: come, bring, arrive, collect, pick up, 送, 取, 接
  meal, food, eat, cook, 饭, 伙食, 吃: dinner, lunch, supper, breakfast, canteen, 食堂, 餐
  restaurant, cafe, pub, eat out, 饭店, 饭馆, 馆子, 餐厅, 酒楼, 酒店: 年夜饭, 酒席
  drink, tipple, 喝: tea, coffee, beer, whisky, sherry, wine, 茶, 酒, 咖啡
  dislike, hate, not like, not stand, not bear, not eat, not keen, 不爱, 不喜欢, 不吃, 讨厌, 嫌: 腻
  meat, 肉: lamb, beef, pork, chicken, bacon, liver, 排骨
  vegetable, veg, greens, 蔬菜, 青菜: sprouts, cabbage, carrot, onion, 白菜, 萝卜, 芹菜, 香菜
  fruit, 水果: apple, banana, pear, orange, grape, strawberry, 苹果, 香蕉, 梨, 橘, 桃, 葡萄
  pudding, dessert, sweet, 点心, 甜: cake, crumble, trifle, custard, 糕
  parcel, package, postman, mail, 快递, 包裹: letter, 驿站
  newspaper, paper, 报纸, 晚报, 日报, 订报: magazine, telegraph, guardian, gazette, 杂志
  taxi, cab, 出租车, 打车, 叫车: lift
  transport, get to, 坐车, 什么车, 怎么去, 怎么走: bus, train, tram, 公交, 地铁, 路车
  bus, 公交, 公共汽车, 路车, 几路: 老年卡, 乘车卡
  train, railway, 火车, 高铁, 动车: station, platform, 车票
  flight, fly, plane, 飞机, 航班: airport, 机票, 机场
  car, drive, motor, 汽车, 开车: mot, garage, 车牌
  registration, number plate, licence plate, 车牌, 牌照: 车号
  parking, disabled, blue badge, 停车, 车位: permit
  holiday, vacation, trip, travel, abroad, 旅游, 旅行, 出国, 去玩: cruise, honeymoon
  money, income, pension, wages, 工资, 退休金, 养老金: allowance, benefit, 补贴
  bank, account, building society, savings, 银行, 存款, 存钱, 钱存, 账户: 存折, 定期
  bill, cost, price, charge, fee, pay, spend, 费, 多少钱, 花了: rent, pound, direct debit, 元, 块钱
  owe, lend, lent, borrow, loan, debt, 欠, 借: 还钱
  cheap, discount, sale, offer, 便宜, 打折, 特价, 优惠: 会员
  insurance, insured, policy, cover, 保险: premium
  renew, expire, run out, due, valid, 到期, 过期, 续: 年检
  legal, solicitor, lawyer, affairs, 律师, 法律: attorney, executor, 遗嘱, 公证
  present, gift, give, gave, buy, 礼物, 送, 买: 红包, 压岁钱
  ring, phone, hear from, 打电话, 来电话: call, video, skype, facetime, zoom, 视频`;

const LIFE = `
  sport, team, match, game, exercise, 运动, 锻炼: football, rugby, cricket, golf, bowls, swim, yoga, 球, 太极, 游泳, 八段锦, 做操
  support, follow, fan, team, 球队, 球迷: football
  game, play, cards, 牌, 棋, 玩: bridge, whist, chess, bingo, dominoes, crib, 麻将, 扑克
  hobby, pastime, spare time, 爱好: knit, fishing, crossword, jigsaw, 钓鱼, 书法, 下棋, 养花
  club, group, class, lesson, course, 课, 班, 活动: 老年大学
  calligraphy, 书法, 毛笔, 写字, 练字: 字帖, 墨
  paint, art, draw, 画: watercolour, 颜料
  dance, 舞: ballroom, 秧歌
  sing, choir, song, hymn, 唱, 歌: singer
  music, instrument, 音乐, 乐器: choir, song, piano, violin, cello, flute, organ, accordion, guitar, band, 歌, 琴, 二胡, 笛
  opera, 戏, 京剧, 越剧, 豫剧, 评剧, 昆曲, 秦腔: 黄梅
  television, tv, telly, watch, programme, show, 电视, 节目: series, soap, quiz, 连续剧
  channel, side, 频道, 个台, 几台, 号台: bbc, itv, 中央
  radio, wireless, 收音机, 广播, 半导体: 评书
  film, movie, picture, cinema, 电影, 片子: actor
  book, read, novel, author, writer, 书, 小说: library, 图书馆
  church, mass, chapel, worship, 教堂: service
  vicar, priest, minister, reverend, rector, pastor, 牧师, 神父: parish
  forces, military, army, serve, stationed, national service, called up, soldier, 兵, 部队, 参军, 入伍, 的伍, 的军, 服役: navy, raf, air force, regiment, 海军, 陆军, 空军, 退伍, 复员, 转业
  grave, buried, cemetery, ashes, laid to rest, 坟, 墓, 葬, 埋, 骨灰: funeral
  die, death, pass away, lose, widowed, 去世, 过世, 忌日, 走了, 不在了, 没了: funeral
  wedding, marry, married, 婚, 喜酒, 喜事, 成家, 嫁, 娶: engaged, honeymoon
  meet, courting, 认识, 相识: 介绍
  baby, pregnant, expecting, newborn, 怀孕, 预产期, 宝宝, 生孩子: born, christening, 出生, 满月
  girlfriend, boyfriend, partner, fiance, fiancee, 对象, 女朋友, 男朋友: engaged
  eldest, oldest, elder, older, 老大, 大儿子, 大女儿, 大闺女: firstborn
  youngest, younger, 老小, 老幺, 小儿子, 小女儿, 小闺女: 老二, 二儿子, 二女儿
  study, school, subject, 学, 读, 念书, 专业: university, college, degree, class, 年级, 课, 小学, 二小, 高一, 高二, 高三, 初一, 初二, 初三
  work, job, trade, career, 工作, 上班, 挣钱, 单位, 退休: factory, firm, company, retired, mill, apprentice, 厂, 公司, 局`;

const speltOut = (text: string): string[] => plainWords(text).map(stemOf);

/** For each form, its keys in a fact and in a question. A part finds the whole, and the whole finds either. */
const FORMS = new Map<string, Record<"fact" | "question", string[]>>();
for (const [line, topic] of [BODY, HOME, ERRANDS, LIFE].join("").trim().split("\n").entries()) {
  const [any, all] = [`~${line}`, `~${line}!`];
  for (const [isPart, forms] of topic.split(":").entries())
    for (const form of forms.split(",").map((each) => speltOut(each).join(" "))) {
      const { fact = [], question = [] } = FORMS.get(form) ?? {};
      FORMS.set(form, {
        fact: [...fact, any, ...(isPart ? [] : [all])],
        question: [...question, all, ...(isPart ? [] : [any])],
      });
    }
}
const LONGEST_FORM = Math.max(...[...FORMS.keys()].map((form) => form.split(" ").length));

/** The keys of a fact, or those that a question seeks. Two words for the whole of a topic share two keys. */
export function topicsIn(text: string, side: "fact" | "question"): string[] {
  const words = speltOut(text);
  // Only the longest form counts: 花镜 is no flower.
  const keys = words.flatMap((_, at) => {
    for (let length = LONGEST_FORM; length > 0; length--) {
      const known = FORMS.get(words.slice(at, at + length).join(" "));
      if (known) return known[side];
    }
    return [];
  });
  return [...new Set(keys)];
}
