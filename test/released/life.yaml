# Three days that touch every stored format, and nearly every kind of trace line. The model's part is scripted.
config:
  person: {name: 王爷爷, language: zh, timezone: Asia/Shanghai}
  sensors:
    - {id: bathroom, kind: mr60fda2, path: /dev/ttyAMA0}
  medicines:
    - {name: 降压药, dose: 1片, at: ["08:00"]}
  contacts:
    - {name: 小王, via: webhook, url: "http://127.0.0.1:9/"}
  gate: {mode: live}
start: 2026-03-01T07:50:00+08:00
run_for: 2d30m
disposition: ["儿子的事等他自己提"]
replies:
  - "今天太阳很好，可以出去走一走，回来记得喝点热水。<pred>好的；我去走走</pred>"
  - "好，我听着。<pred>没什么</pred>"
  - "好，我说慢一点。<pred>好</pred>"
  - '<act>{"tool": "remind", "args": {"at": "2026-03-03T15:00", "what": "给儿子打电话"}}</act>'
  - '<act>{"tool": "finish", "args": {"activity": 1}}</act>'
  - "那盆兰花真有精神。<pred>是啊</pred>"
inner:
  - json: {restate: 被打断了, hypotheses: [嫌我话多, 有事要说], dissent: {line: 1, why: 不够}, write: {replaces: null, text: 少说两句}}
nightly:
  - json: {lines: [{text: 儿子的事等他自己提, from: [1]}, {text: 少说两句, from: [2]}]}
  - json: {lines: [{text: 儿子的事等他自己提, from: [1]}, {text: 少说两句, from: [2]}]}
events:
  - {at: 11m, every: 1d, say: 吃了}
  - {at: 1h, fact: {from: 小王, text: 他的备用钥匙在三楼张阿姨家}}
  - {at: 2h, button: talk}
  - {at: 2h5s, say: 今天冷不冷}
  - {at: 2h7s, interrupt: 你先听我说}
  - {at: 3h, say: 说慢一点}
  - {at: 5h, sensor: {id: bathroom, state: fall}}
  - {at: 5h1m, ack: 小王}
  - {at: 5h9m, close: 小王}
  - {at: 6h, drill: true}
  - {at: 7h, away: "on"}
  - {at: 7h1m, away: "off"}
  - {at: 2d15m, say: 下午三点提醒我给儿子打电话}
  - {at: 2d16m, say: 办好了吗}
  - {at: 2d17m, say: 兰花开了}
  - {at: 2d20m, network: down}
  - {at: 2d21m, sensor: {id: bathroom, state: offline}}
  - {at: 2d22m, battery: 19}
