# A reminder outlives a power cut, and a message waits until he says which 小王 he meant. The replies are scripted.
config:
  person: {name: 王爷爷, language: zh, timezone: Asia/Shanghai}
  contacts:
    - {name: 王小明, relation: 儿子, via: webhook, url: "http://127.0.0.1:9000/hook"}
    - {name: 王小红, relation: 女儿, via: webhook, url: "http://127.0.0.1:9001/hook"}
start: 2026-03-01T10:00:00+08:00
run_for: 6h
replies:
  - '<act>{"tool": "remind", "args": {"at": "2026-03-01T15:00", "what": "给儿子打电话"}}</act>'
  - '<act>{"tool": "finish", "args": {"activity": 1}}</act>都办好了。'
  - '<act>{"tool": "message", "args": {"to": "王小明", "text": "周末来吃饭"}}</act>'
events:
  - {at: 10s, say: 下午三点提醒我给儿子打电话}
  - {at: 1m, say: 那件事办完了吧}
  - {at: 5m, say: 告诉小王周末来吃饭}
  - {at: 5m15s, say: 小红}
  - {at: 2h, restart: 10m}
expect:
  - {type: activity, tool: finish, reason: responsibility_pending}
  - {type: alert, kind: message, state: delivered, contact: 王小红, after: 5m15s, count: 1}
  - {type: speak, by: reflex, contains: 给儿子打电话, at: 5h}
  - {type: activity, state: done, count: 2}
