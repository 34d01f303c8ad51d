// He may ask by a kindred word: "my eyes" for a cataract. Such a match is a hint, and never makes two facts the same.
import { plainWords, stemOf } from "./terms.ts";

/** A line is a topic: words for the whole of it, then for its parts. One part is no hint of another. */
const TOPICS = `
  eye, eyesight, sight, optician, 眼, 视力: cataract, glaucoma, glasses, 白内障, 青光, 花镜
  ear, hearing, deaf, audiologist, 耳, 听力: 助听
  tooth, teeth, dental, dentist, 牙: dentures, filling
  foot, feet, toenail, chiropodist, podiatrist, 脚: shoe, slipper, 鞋
  heart, cardiologist, cardiology, 心脏, 心内, 心血管: pacemaker, stent, angina, 支架, 冠心, 起搏
  leg, joint, physio, 腿, 关节, 骨科: knee, hip, arthritis, 膝, 髋
  hair, barber, hairdresser, 头发, 理发, 剃头: perm, salon, 烫发
  illness, ill, condition, disease, 病: diabetes, asthma, arthritis, 血压, 血糖, 哮喘
  doctor, gp, dr, 医生, 大夫, 看病: surgery, clinic, hospital, consultant, 医院, 诊, 医保, 挂号
  avoid, allowed, must not, can not eat, can not have, 忌口, 不能吃, 不吃: allergic, allergy, 过敏
  document, papers, paperwork, 证件: passport, certificate, licence, deeds, 身份证, 户口, 护照, 房产证
  clothes, clothing, wear, 衣服, 衣裳, 穿: coat, jumper, cardigan, suit, scarf, 羽绒, 毛衣, 棉袄, 外套, 裤
  heating, heat, boiler, 暖气, 供暖, 取暖: thermostat, radiator, temperature, 空调
  electricity, electric, power, 停电, 跳闸: fuse, meter, light, 电闸, 电表, 电卡
  water, leak, plumber, 漏水, 水管: tap, pipe, drain, stopcock, toilet, 龙头, 马桶, 下水
  appliance, 家电, 电器: washing machine, fridge, cooker, 洗衣机, 冰箱, 电视, 空调, 热水器
  repair, fix, mend, broken, handyman, 修, 坏了: electrician, plumber, 电工
  clean, cleaner, housework, 打扫, 卫生, 家务, 保洁: hoover, ironing, laundry, 钟点工
  shopping, groceries, shop, supermarket, 买菜, 买东西, 超市: market, delivery, 菜场, 市场
  parcel, package, post, postman, mail, 快递, 包裹: letter, 驿站
  taxi, cab, 出租车, 打车, 叫车: lift
  transport, get to, 坐车, 什么车, 怎么去, 怎么走: bus, train, tram, 公交, 地铁, 路车
  income, pension, wages, 工资, 退休金, 养老金: allowance, benefit, 补贴
  bill, cost, price, charge, fee, pay, 费, 多少钱: rent, pound, 元, 块钱
  ring, phone, call, hear from, 打电话, 来电话: video, 视频
  pet, animal, 宠物: cat, dog, rabbit, 猫, 狗, 龟
  bird, 鸟: budgie, parrot, canary, 鹦鹉, 画眉, 八哥
  plant, flower, 花: orchid, rose, geranium, 兰, 月季, 绿萝
  sport, team, match, game, exercise, 运动, 锻炼: football, rugby, cricket, golf, bowls, swim, 球, 太极, 游泳
  sing, music, 唱, 音乐: choir, song, piano, 歌, 京剧, 戏
  television, tv, telly, watch, programme, 电视, 节目: channel, 频道
  church, service, mass, chapel, worship, 教堂: vicar, priest
  forces, military, serve, stationed, 当兵, 部队, 参军, 入伍, 的伍: army, navy, raf, air force, regiment, 海军, 陆军, 空军
  grave, buried, cemetery, ashes, 坟, 墓, 葬: funeral
  study, school, subject, 学, 读, 念书, 专业: university, college, degree, class, 年级, 课, 小学, 二小
  work, job, trade, 工作, 上班, 挣钱: factory, firm, company, office, retired, 厂, 公司`;

/** English is matched by whole stems, and Chinese anywhere. */
const spelt = (text: string): string => ` ${plainWords(text).map(stemOf).join(" ")} `;
const anyOf = (forms: string): RegExp => new RegExp(forms.split(",").map(spelt).join("|"));
const LINES = TOPICS.trim()
  .split("\n")
  .map((line) => line.split(":").map(anyOf));

/** The keys of a fact, or those that a question seeks. A part finds the whole, and the whole finds either. */
export function topicsIn(text: string, side: "fact" | "question"): string[] {
  const words = spelt(text);
  return LINES.flatMap(([whole, part], line) => {
    const [any, all] = [`~${line}`, `~${line}!`];
    if (whole?.test(words)) return side === "fact" ? [any, all] : [any];
    return part?.test(words) ? [side === "fact" ? any : all] : [];
  });
}
