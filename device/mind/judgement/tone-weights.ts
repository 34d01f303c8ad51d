// Generated from test/cases/manner-dialogues.csv by: NUAN_REFIT=1 npx vitest run judgement/tone -t fitted
// The signs are those of tone-signs.ts. A signed number is the weight of the signs after it.
export const WEIGHT_LISTS = {
  anxious: `
    +1.0 BROODING +0.9 ALARM BODY they +0.8 SUPPOSING WORRY 心 +0.7 ANXIOUS my 不 啊 +0.6 ,_but MUCH_WORRY i
    something 咋 哪 我 +0.5 QUESTION again and it me over there will will_not would 了 人 可 呀 啊_, 来 要 还 这 +0.4 ,_my ?_i
    HARM HELPLESS again_, all at be could every get going has he in is my_stomach not oh she_is with 一 上 呀_, 呢 得 怕
    我_这 没 钱 +0.3 ,_oh ,_老 ?_is ANXIOUS+WORRY FEAR SCORN SUSPECTING+MUCH_WORRY TOLD+WORRY WORRY+MUCH_WORRY
    WORRY+QUESTION WORRY+SUPPOSING a at_this been but feel for_her hardly have her i_am i_can i_do in_there know
    me_? never she stomach sure they_will this those up what wheres why 不_会 么 事 到 就_没 心_里 快 有 的_, 该 里 +0.2 ,_at
    ,_i ,_is ,_wheres ,_他 ,_我 ,_说 ?_has ?_it HARM+QUESTION NEGATION NEGATION+QUESTION SUSPECTING TOLD+MUCH_WORRY
    WORRY+ECHO WORRY+OPEN WORRY+REFUSAL about always am am_all am_on anyone are back can can_not case come coming
    for_= from get_in going_to gone hanging happened have_not her_, here how i_could i_would if in_case in_it
    is_been is_she miss myself not_know on on_the pass please saw sleep stopped such that the the_money thinking
    thinking_about times turn up_, where wheres_it will_it 万 不_是 不_知 了_吧 了_还 他 全 出 别 卡 发 呢_, 咋_的 哪_儿 她 怎 怎_么 把 接 敢
    晚 来_就 没_了 没_有 的 紧 能 药 说 过 进 那 那_么 静 麻 黑 +0.1 ,_are ,_has ,_if ,_in ,_suppose ,_that ,_wednesday ,_where ,_will
    ,_一 ,_医 ,_咋 ,_哎 ,_孩 ,_就 ,_心 ,_快 ,_这 ,_都 =_? =_she ?_do ?_what ?_我 ?_是 ALARM+WORRY ANXIOUS+OPEN ASKED+BROODING
    ASKED+WORRY BODY+WORRY BROODING+WORRY CHECK+QUESTION EASE+QUESTION FEAR+UNABLE HARM+MUCH_WORRY HARM+OPEN
    HARM+PAST HARM+REFUSAL HARM+SUSPECTING HARM+WORRY HELPLESS+ECHO HELPLESS+MUCH_WORRY HELPLESS+NEGATION
    HELPLESS+WORRY INFERRING+QUESTION MUCH_WORRY+ECHO MUCH_WORRY+OPEN MUCH_WORRY+QUESTION NEGATION+OPEN
    NEGATION+SUPPOSING QUESTION+ECHO SILENT+WORRY SUPPOSING+ECHO SUPPOSING+QUESTION SUSPECTING+REFUSAL
    SUSPECTING+WORRY TAG+NEGATION TOLD+ANXIOUS TOLD+ECHO TOLD+FEAR TOLD+HARM TOLD+NEGATION TOLD+QUESTION
    TOLD+SUPPOSING UNABLE+MUCH_WORRY UNWILLING+RESISTING URGED+FEAR URGED+MUCH_REFUSAL URGED+MUCH_WORRY
    URGED+RESISTING URGED+SUPPOSING URGED+WORRY WORRY+CHECK WORRY+EASE WORRY+FIGURE WORRY+PAST WORRY+UNWILLING
    a_fool a_wink about_those account again_i age all_of already already_, am_frightened am_sure am_worried and_he
    and_it anyone_, are_in are_you at_my away bank be_out bill can_see chest could_be could_it dare dark days
    do_not doctor edge edge_, ending every_day everything fool from_? gave get_so get_there go god got_a happen
    has_it have_lost he_always he_said heart hed help her_? high high_, him hope horrible hospital hour hours
    hours_and house i_going i_hardly i_have i_just i_miss i_tell in_a is_happened is_how is_it is_nearly is_that
    is_what it_? it_is it_will it_would last lie lie_down lie_there look lost matter matter_with me_, me_off money
    must must_not my_account my_age my_chest my_coat my_heart nearly need_you next no_good not_, not_a not_eat
    not_feel not_got not_in not_like on_edge on_that open people results results_, right ring road roof round
    round_, safe say see_the seen sense shall shall_i sick someone something_the sound sounded stop street suppose
    sure_to take tell the_dark the_hospital the_house the_matter the_next the_roof the_worst the_wrong then_why
    there_, there_something think time_, times_, to_get to_me to_stop try was wednesday wednesday_, what_a what_if
    what_they where_is why_do will_be will_i will_never wink wish wish_hed with_me with_the work worried worse
    worst wrong yesterday you_hear 万_别 下 下_, 下_去 不_了 不_及 不_得 不_敢 不_过 两_天 个 个_接 个_的 主 么_= 么_多 也_是 乱 了_来 今_晚 从_来 会
    会_不 保 保_卡 像 儿_去 几_天 刚 初 到_现 办 动 动_静 医 医_保 千 千_万 去 又 及 及_了 叫 可_千 可_怎 吃_了 吗 哎 哪_= 回 坏 坐 够 大 头 头_了 好_像 嫌 子 子_上 孩
    孩_子 害 就_发 就_怕 就_那 平 张 得_了 得_住 快_帮 怕_, 想 我_一 我_了 我_哪 我_是 我_有 房 打 找_不 接_一 是 是_不 是_怎 有_, 有_个 机 来_, 来_不 没_到 清 漏 点
    烦 烦_, 片_子 犯 用_啊 直 看_, 眼 知 站 能_不 脑 药_就 要_开 要_是 要_紧 见 证 起_来 跳 车 转 过_不 还_不 还_在 还_得 还_能 这_下 这_大 进_去 那_点 都 都_没 金 针
    钱_了 问_题 阴 题 飞 验 骨 高 麻_烦 -0.1 ,_= ,_no ,_nobody ,_not ,_nothing ,_tell ,_you ,_吵 ,_好 =_, =_= =_一 =_着
    ANXIOUS+EASE ANXIOUS+PAST ASKED+FEAR ASKED+NEGATION ASKED+RESISTING AUTONOMY+NEGATION CHECK+FIGURE
    EASE+NEGATION ECHO+COPY FIGURE HARM+NEGATION INFERRING INFERRING+CONTRAST PAST+NEGATION REBUKE REFUSAL+ECHO
    REFUSAL+INFERRING REFUSAL+OPEN RESTATING+CHECK TOLD+AUTONOMY TOLD+REQUEST TOLD+RESTATING UNWILLING URGED+ECHO
    WORRY+CONTRAST a_bit a_woman about_for about_my after am_going am_having bit but_she canal cut does doing
    down_, dry_, eaten fridge fridge_, get_the good hands having his i_might i_really it_up keep_my leaves library
    long long_, name necessary no not_do not_remember not_to of_that on_in on_them on_with one only pot quite rain
    really sit so_i so_no taught tea than that_, that_is the_canal the_fridge the_time the_tomatoes there_is
    thirty this_week to_it today tomatoes trouble up_the wait we week whos woman wonder would_have 一_觉 不_戴 不_用 个_老
    么_都 二 今_天 以 你_是 候 出_去 十 历 去_, 可_不 可_真 吃 吃_, 在_家 外 外_头 太 太_太 好_了 子_, 实 家 对 就_= 带 得_不 得_慌 我_也 我_们 我_的 我_还 戴 戴_,
    找_着 挂 时_候 是_什 热 爱 爹 着_了 着_呢 睡 短 秋 粮 老_太 行 行_, 要_去 还_有 那_会 面 -0.2 ,_外 ,_是 ,_没 ASKED+ECHO CONTRAST FEAR+ANXIOUS
    as be_a fine is_all it_and more my_wits with_it wits you you_are 不_= 什 什_么 会_儿 周 早 -0.3 ,_so AUTONOMY CHECK
    RELIEVED REQUEST in_, not_be -0.4 COPY EASE ECHO LATER NAY RESTATING TOLD am_not 你 -0.5 REFUSAL YES -0.7
    AGREEING ASKED -0.9 ALWAYS -1.0 SILENT -1.5 URGED`,
  resisting: `
    +1.1 REFUSAL +0.8 REBUKE SCOFFING +0.7 AUTONOMY URGED can +0.6 RESISTING SCORN and_i 啥 我 +0.5 i_have no you
    我_就 +0.4 =_啥 HARM URGED+REFUSAL am have_had without your 不_= 也 你 它 让 +0.3 ,_not =_, LATER MUCH_REFUSAL NAY
    UNWILLING am_having am_not ask away away_, can_stay enough had have have_to having he_can i_am in_, it it_and
    it_can leave not of on_them say stay they_can with_it you_are 也_不 人 什 什_么 分 别 多 得_慌 我_的 死 没 着 算 +0.2 ,_so
    ,_well ,_吃 ,_吵 ,_拿 =_一 OPEN+ECHO REBUKE+REFUSAL REFUSAL+OPEN RESISTING+REFUSAL SILENT+REFUSAL TOLD+HARM
    TOLD+REFUSAL UNABLE a_lie are ask_me change change_the doctors eat enough_, for_two hands having_a i_feel
    i_really if_you is_more it_away me minutes more my_wits never not_be not_have oh_, only own she she_can
    take_my that_, things to_, to_you trouble up wait want want_, what what_i when_i will will_do wits you_go
    you_say 下_的 不_想 不_戴 了_, 事 他_= 他_的 他_说 停 再 可_真 吃_, 吵 多_, 就_= 得_跟 慌 我_停 戴 戴_, 扔 拿 是_药 毒 测 爱 的_我 着_, 腿 让_我 走_, 还
    那_个 量_, +0.1 ,_after ,_and ,_do ,_i ,_it ,_leave ,_lets ,_never ,_nobody ,_she ,_take ,_what ,_一 ,_你 ,_关 ,_别
    ,_医 ,_又 ,_少 ,_晓 ,_谁 ,_过 =_三 =_不 =_也 =_他 =_多 =_它 =_就 =_那 ?_they ALWAYS ASKED+OPEN ASKED+QUESTION AUTONOMY+COPY
    AUTONOMY+ECHO AUTONOMY+REFUSAL HARM+WORRY INFERRING+ECHO LATER+INFERRING NAY+CONTRAST NEGATION
    NEGATION+CONTRAST NEGATION+ECHO NEGATION+FIGURE NEGATION+NAY OPEN+COPY REBUKE+QUESTION REFUSAL+COPY
    REFUSAL+INFERRING REFUSAL+MUCH_REFUSAL RESISTING+MUCH_REFUSAL SCOFFING+REFUSAL SCORN+OPEN SCORN+REFUSAL
    TOLD+NAY TOLD+NEGATION TOLD+PAST TOLD+REBUKE TOLD+RESISTING UNWILLING+MUCH_REFUSAL UNWILLING+REFUSAL
    URGED+AUTONOMY URGED+NAY URGED+NEGATION URGED+OPEN URGED+QUESTION URGED+UNWILLING WORRY+COPY about_for all_i
    all_the and and_you as bad bad_, before better body body_, call can_manage dead do do_not doctor does down_,
    end_of feel_like for for_? for_a for_that from_you fuss garden getting give had_it had_one has_me hear heard
    heard_you his hours i_heard i_please i_should i_want i_will in_this is_my is_not is_only is_the it_, it_off
    it_will keep let lets like_it likes manage me_, me_that money money_, my my_eyes my_money my_own necessary_,
    no_, not_, not_= not_a not_do not_going not_in not_see nothing_of of_, of_the only_a out_, out_of overdue
    peace say_, say_what seen she_likes should sit so so_no sort stick still take take_it than thank thank_you
    thanks thanks_, that_is that_will the_= the_doctor the_garden the_point then_it there_is things_, thought time
    to to_do to_eat to_me too_bad two_hours until up_by up_to was_up we well what_for whatever when where where_it
    why will_= will_eat will_take without_it would_i wrong_with you_, 不 不_了 不_去 不_算 不_行 个_, 么 么_, 么_了 乐 了_不 了_自
    了_行 事_了 事_没 人_家 人_的 会_吃 倒 做 停_了 儿_, 全 关_了 兴 再_讲 再_说 凑 出_去 分_钟 别_打 剩 去_, 去_你 又 受 吃 吃_啥 咋 咯 哄 哈 商 商_量 啥_= 地_,
    天_不 太_太 子_了 子_的 家_还 少 就_知 就_过 就_这 待 得 思 思_, 意 意_思 慌_, 我_出 我_多 我_还 打 数 数_, 晓 晓_得 有_啥 没_见 活 涂 生_的 的_话 算_了 管 管_,
    糊 糊_涂 练 罪 老_太 自 说_, 说_他 谁 谁_= 跟_他 身 过_我 还_得 这_事 这_点 那 那_样 那_都 都_是 量 问 闹 饭_, 饿 -0.1 ,_did ,_have ,_is ,_nothing
    ,_the ,_will ,_with ,_天 ,_对 ,_就 ,_才 ,_早 ,_水 ,_真 ,_老 ,_那 =_= =_好 =_完 =_得 ALARM ANXIOUS+REFUSAL ANXIOUS+WORRY
    ASKED+NAY AUTONOMY+RESTATING CHECK+NEGATION COPY EASE EASE+INFERRING HARM+MUCH_WORRY MUCH_WORRY+REBUKE
    NEGATION+INFERRING NEGATION+SUPPOSING REBUKE+ECHO REBUKE+MUCH_REFUSAL REBUKE+SCORN REFUSAL+NAY REQUEST
    RESTATING+CHECK RESTATING+NEGATION SUSPECTING+WORRY TOLD+INFERRING TOLD+SUSPECTING UNWILLING+ECHO
    UNWILLING+NAY UNWILLING+SUPPOSING URGED+PAST URGED+YES WORRY+CONTRAST WORRY+MUCH_WORRY WORRY+QUESTION
    WORRY+REBUKE about_my again again_, all_, already am_on an any anyone at_all back be both but can_see case
    coat cold comes coming cup cup_, do_, done finish first_, for_now for_you get_it goes going_to got_one has
    has_not have_been have_i have_just he_will here him hot how i_do if_i in_a in_case in_it is_what it_is it_was
    just_finish leaves library lie_down me_a me_in monday not_know not_too now of_a okay on_my on_the once one
    one_in pay quite right_, safe she_is since tea tell_me the_library the_morning them then_, there they_will
    think thinking thirty three to_get to_take too too_hot top twenty understood will_be with worry worry_, yet
    yet_, you_can 不_, 不_用 不_知 东 了_一 了_啊 事_, 五 以 会 你_了 你_的 先 写 出 到 前 可 台 吃_完 周 哪 啊 啊_, 坏 壶 多_少 对 就_不 店 开_了 得_, 心 成
    我_下 我_先 我_去 才 找 收 早_就 明 明_天 晚 有 来_, 步 比 气 没_了 泡 点_, 烦 碗 累 给 给_你 药_店 菜 要 该 说 走_了 路_, 边 那_我 里 错 阳 阳_台 -0.2 ,_=
    ,_which ,_可 ASKED+NEGATION BODY REFUSAL+NEGATION REFUSAL+SUPPOSING TOLD+OPEN TOLD+QUESTION UNWILLING+NEGATION
    beat been could get had_them is is_it morning_, much my_stomach myself not_beat now_, remember sleep stomach
    sure then to_the tomorrow was water which will_not will_tell 了 你_说 回 在 大 好 完_了 开 我_这 早 正 点 路 麻 麻_烦 -0.3 ,_my
    FIGURE WORRY hanging have_a morning on over tell up_, 下 完 怕 来 水 这 -0.4 BROODING a can_not i_can in just 一 是
    -0.5 ANXIOUS MUCH_WORRY RESTATING at right -0.6 ?_, CHECK INFERRING SUPPOSING 上 -0.7 AGREEING TOLD the -0.9
    SUSPECTING YES -1.5 ASKED`,
  confirming: `
    +1.3 ?_, +0.9 ,_= +0.8 CHECK FIGURE so the_= +0.7 =_= RESTATING TAG +0.6 INFERRING then +0.5 at one 吧 吧_, +0.4
    ,_so ,_the CONTRAST so_i the then_, 对 明 是 那 +0.3 ,_which =_, =_and CHECK+FIGURE CONFIRMING MUCH_CHECK TOLD an
    in it_, just leaves morning pay swallow swallow_it that which 一 不_用 再 十 啊_, 就_行 说 +0.2 ,_if ,_with ,_you ,_是
    =_? =_one CHECK+INFERRING COPY FIGURE+ECHO QUESTION RESTATING+CHECK RESTATING+FIGURE SILENT+INFERRING
    SILENT+QUESTION TAG+CHECK TOLD+CHECK TOLD+COPY UNWILLING and as eight have_i if_i is is_that it it_is last
    mean monday need not not_it okay okay_, other same stop straight that_is the_library the_morning thirty to_pay
    you you_mean you_will 三 下 下_, 不_, 二 以 号 吃 吗_, 呗 啊 就 就_不 是_吧 是_说 用 行_了 这_样 那_个 +0.1 ,_back ,_eight ,_have ,_it
    ,_just ,_last ,_not ,_okay ,_only ,_right ,_same ,_then ,_this ,_三 ,_先 ,_南 ,_对 ,_真 ,_那 =_for =_i =_in =_it
    =_so =_the =_一 CHECK+ECHO CHECK+MUCH_CHECK CONFIRMING+CHECK CONFIRMING+MUCH_CHECK CONTRAST+COPY CONTRAST+ECHO
    ECHO ECHO+COPY FIGURE+COPY FIGURE+QUESTION INFERRING+CONTRAST INFERRING+YES NAY+CONTRAST NEGATION+INFERRING
    QUESTION+COPY QUESTION+ECHO REFUSAL+RESTATING REFUSAL+SUPPOSING RESTATING+CONFIRMING RESTATING+INFERRING
    RESTATING+MUCH_CHECK RESTATING+NEGATION SILENT+CHECK SILENT+FIGURE SILENT+RESTATING SUPPOSING+OPEN TAG+ECHO
    TAG+FIGURE TAG+INFERRING TOLD+ECHO TOLD+INFERRING TOLD+RESTATING TOLD+UNWILLING UNWILLING+CHECK
    UNWILLING+INFERRING UNWILLING+OPEN UNWILLING+REFUSAL UNWILLING+RESTATING UNWILLING+SUPPOSING URGED+CHECK
    URGED+REBUKE URGED+RESTATING YES+AGREEING YES+COPY YES+ECHO after am_not and_that as_last at_night breakfast
    card correct correct_? definitely dinner else finger finger_on goes green half i_just i_keep i_need
    i_understood in_other in_the is_what it_? it_goes it_in it_was just_the keep_my last_time library make_it
    mean_, meaning monday_, morning_, my_finger need_to no_more not_need not_the nothing on on_it one_in only
    other_words place press_the rather rather_than red right right_? round six so_not stop_, tea the_one then_?
    this_= thursday to_do tuesday water what_you whole will_tell words words_, you_= you_are 一_下 一_片 三_号 不_能 个_=
    么_说 了_? 了_啊 你_刚 你_就 先 八 八_点 六 再_吃 南 叫 叫_我 吃_完 后 吗 呗_, 周_一 哦 哦_, 在_家 天_在 完 家 家_待 对_不 对_吗 对_吧 层 带 待 待_着 我_了 所
    打_过 早 明_天 来_了 样 水 点 白 的_不 的_是 真 等 红 能_喝 过_来 那_就 那_我 那_明 错 错_吧 门 饭_再 -0.1 ,_how ,_my ,_night ,_oh ,_take ,_will
    ,_今 ,_他 ,_可 ,_周 ,_嗯 ,_明 ,_晚 =_always ?_has ?_is AGREEING ASKED+ECHO AUTONOMY HARM+WORRY INFERRING+OPEN
    QUESTION+OPEN REFUSAL+ECHO REFUSAL+NAY RELIEVED+EASE RESISTING SCORN+REFUSAL SUPPOSING+QUESTION TOLD+QUESTION
    TOLD+WORRY URGED+INFERRING WORRY+QUESTION all always am and_i away away_, been can_not dear dear_, do do_=
    down feel go going he how i_have is_not it_away it_will my never not_always oh over over_the please say see
    she take_it they_do to_me turn where will_it would would_you 一_个 下_了 不_行 五 他 们 会 住 儿_, 去 去_, 后_来 呢_, 周_五 咋 哪 啥
    嗯 嗯_, 孙 它 安 少 少_, 年 张 心 快 思_, 懂 戏 我_记 把 是_小 机 没 没_了 看_, 行_, 要 见 见_, 话 道 都 长 -0.2 ,_that ,_what ,_老 =_吧
    HELPLESS have i_will out there up why 也 出 可 呢 好 小 得 想 的 的_, 看 还 -0.3 ,_i ,_我 MUCH_WORRY REQUEST SUPPOSING can
    they 了_, 人 我 老 -0.4 EASE SCORN will 多 子 有 -0.5 REFUSAL a -0.6 HARM OPEN RELIEVED WORRY -0.9 URGED -1.2 ALWAYS
    -1.6 ASKED`,
  agreeing: `
    +2.3 AGREEING +2.0 YES +0.5 ,_好 好 +0.4 ,_嗯 right 嗯 +0.3 ,_that ,_yes ,_对 ,_是 ,_行 COPY TOLD+AGREEING URGED+YES
    do_, right_, will_, yes 嗯_, 对 是 记 +0.2 ,_可 =_上 all_right do have_a him_, i_will mind point that that_,
    you_have 下_了 了_, 以_, 可_以 周_五 定 我_记 行 这 这_就 +0.1 ,_ah ,_all ,_friday ,_go ,_good ,_周 ,_哦 ,_就 ,_成 ,_要 =_, =_得
    ECHO+COPY INFERRING+ECHO MUCH_REFUSAL URGED URGED+INFERRING ah breakfast breakfast_, do_not friday him i_do
    if_i jean no_breakfast now_, on_, one_, point_, quite see_, that_is the_one understand understood will will_do
    worry worry_, yes_, you_are 上 上_, 上_不 个_理 也 也_是 五 五_, 他_, 以 你 你_了 假 假_, 儿_, 原 原_来 可 听_你 周 哦 她 她_说 好_啊 好_我 好_的
    对_, 对_对 对_就 我_= 我_也 是_, 是_= 是_啊 是_小 是_的 来 没_错 烦 照 理 话_不 跟_她 这_个 这_么 道_了 错_, 麻 麻_烦 -0.1 ,_= ,_did ,_the ,_不 ,_你
    ,_南 ,_我 ,_还 ANXIOUS ASKED+NEGATION AUTONOMY CHECK+ECHO EASE ECHO FIGURE+YES INFERRING+YES MUCH_WORRY
    NEGATION+ECHO REBUKE+AGREEING REFUSAL+AGREEING REFUSAL+YES SUSPECTING TAG TOLD+REFUSAL URGED+WORRY YES+COPY
    about at can got had he i i_have is is_, it_, just out seven she so stop the_= they this till time time_, up
    was what with 一 三 下 下_, 不_= 两 个 事 人 八 再 别 十 南 后 吗 吗_, 啊_, 啥 多 把 有 老 能 里 -0.2 ASKED CONFIRMING MUCH_CHECK
    URGED+REFUSAL YES+AGREEING am for i_am of there 了 在 子 我 没 着 都 -0.3 HARM PAST REBUKE RESISTING UNWILLING and in
    me not to 天 还 那 -0.4 ?_, ALWAYS CONTRAST NEGATION it my 不 -0.5 OPEN QUESTION SILENT -0.6 TOLD -0.7 WORRY the
    -0.8 FIGURE -0.9 REFUSAL`,
  none: `
    +1.7 ASKED +1.3 ALWAYS +1.1 REQUEST SILENT TOLD +0.9 OPEN +0.8 RELIEVED +0.7 a the +0.6 EASE 子 +0.5
    ASKED+NEGATION SUSPECTING +0.4 ECHO LATER NEGATION TOLD+OPEN URGED can_not much you_can 们 年 早 有 水 老 菜 +0.3
    ,_nothing ASKED+ECHO REFUSAL+NEGATION TOLD+QUESTION URGED+PAST about_my any bit cup is_all just of_that out
    some they_do too 买 会_儿 在 孙 完 完_了 我_们 最 比 睡 给 香 +0.2 ,_night ,_they ,_what ,_天 ,_我 ,_早 ,_没 =_always =_is =_好
    CONTRAST FEAR+ANXIOUS NAY PAST QUESTION+OPEN REFUSAL+NAY RELIEVED+EASE TOLD+REQUEST UNWILLING+ECHO URGED+EASE
    WORRY+CONTRAST a_bit am_going beat cup_, did good got_one have_been hot i_might just_finish long me_a not_beat
    now_, once out_for rain school susan tell tell_you them there_is to_the today water wonder would_have years
    yet 一_觉 三_个 不_开 了_一 会 可_不 台 后_来 壶 外 太 子_, 字 小 少_, 就_挂 就_是 得_不 戏_吧 我_下 我_先 我_那 挂 挺 新 是_什 晒 条 正 气 泡 热 看 睡_, 短 碗
    秋 结 给_你 花 茶 菜_, 讲 路 那_会 长 面 +0.1 ,_any ,_did ,_had ,_how ,_i ,_my ,_no ,_there ,_when ,_will ,_今 ,_卖 ,_去 ,_后
    ,_外 ,_怕 ,_怪 ,_才 ,_把 ,_楼 ,_正 ,_比 ,_水 ,_老 ,_跟 ,_还 ,_那 ,_长 ,_闲 =_吧 =_完 ANXIOUS+EASE ANXIOUS+NEGATION ANXIOUS+PAST
    ASKED+FEAR ASKED+FIGURE ASKED+HARM ASKED+NAY ASKED+REFUSAL ASKED+RELIEVED AUTONOMY+CONTRAST EASE+INFERRING
    FEAR+MUCH_WORRY FEAR+PAST FIGURE HARM+NEGATION LATER+REFUSAL NAY+ECHO PAST+EASE PAST+NEGATION QUESTION+REQUEST
    REFUSAL+ECHO SUSPECTING+CONTRAST SUSPECTING+OPEN SUSPECTING+WORRY TOLD+AUTONOMY TOLD+LATER TOLD+SUSPECTING
    UNWILLING+NAY URGED+COPY URGED+FIGURE URGED+HARM URGED+INFERRING WORRY+NEGATION a_good a_woman am_i and_a
    anything at_the be_a bit_of both bother but_she canal cook cut days_, did_not do_= do_the do_you doing
    doing_them done down dry dry_, eaten eggs eyes_, fell fine finish first first_, fish for for_now for_you forty
    fridge_, get_it get_the had_them have_eaten have_just he_is he_will heard_that hedge hedge_, his hope_to
    i_fell i_wonder is_a is_in it_does it_up kettle left library long_, name new not_always not_bad not_bother
    not_remember not_too not_touch office old on_my on_with ones or our over over_the pot remember scared
    scared_of school_, see shed since slippers slippers_, so_much taught tea tell_him than_me that_one the_canal
    the_hedge the_kettle the_library the_time the_tomatoes these they_= third this_week till to_it to_make to_take
    to_worry today_? tom tomatoes tomorrow_? too_hot top top_of touch twenty up_, up_the used used_to was water_,
    we we_were week what_time whos will_be will_have will_tell woman won wonder_if year years_, yet_, you_about
    下_棋 不_住 不_多 不_错 丢_了 个 个_大 个_老 么_都 了_个 了_几 了_孩 事_, 云 五 人_就 今 今_天 他_下 以_前 伴 你_也 你_是 你_说 供 候 儿 儿_子 儿_有 先 冰 出 前 北
    卖 去 去_, 台_上 叶 吃_完 听_过 和 咽 哪_个 唱 喝 在_= 外_头 多 多_少 大 天_天 女 好_, 好_了 学 完_就 实 家 少 店 开 开_不 很 很_, 得_很 忙 快_, 怪_不 我_去
    我_听 我_给 我_说 才 找 找_着 把 担 担_心 搬 收 教 早_就 时 时_候 星 星_期 是_快 是_谁 有_没 期 机 来_着 杯 棋 棋_去 楼 楼_下 歇 歇_着 正_好 步 比_我 毛_衣 气_,
    水_, 河 浇 浇_了 演 灯 炖 爱_吃 爹 电 的_吧 看_看 着_了 着_呢 睡_得 短_, 种 窗 笑 笑_话 粮 织 给_我 老_周 老_孙 聊 肉 肉_, 能_睡 花_浇 药_店 衣 被 要_去 见_, 计
    谢 豆 走_了 路_, 还_有 道_啊 都_知 酱 闲 闺 闺_女 阳 险 集 雨 鞋 音 馆 香_, 鱼 鱼_, 鸡 -0.1 ,_at ,_it ,_same ,_that ,_the ,_then
    ,_wednesday ,_well ,_with ,_又 ,_哎 ,_心 ,_拿 ,_来 ,_真 ,_行 ,_要 ,_谁 ,_这 ,_都 =_for =_一 =_不 =_了 =_是 =_那 ?_is ?_it
    ALARM+WORRY ANXIOUS+FIGURE ASKED+BROODING ASKED+OPEN BODY CHECK+FIGURE CONTRAST+ECHO EASE+QUESTION FIGURE+COPY
    FIGURE+OPEN HARM HARM+OPEN HARM+QUESTION HARM+REFUSAL HELPLESS HELPLESS+ECHO HELPLESS+MUCH_WORRY
    INFERRING+QUESTION MUCH_WORRY+OPEN NEGATION+OPEN PAST+CONTRAST PAST+ECHO PAST+QUESTION QUESTION+COPY
    REBUKE+REFUSAL REFUSAL+MUCH_REFUSAL REFUSAL+OPEN REFUSAL+QUESTION RESISTING+MUCH_REFUSAL RESISTING+REFUSAL
    SCORN+REFUSAL SILENT+INFERRING SILENT+WORRY SUPPOSING SUPPOSING+ECHO SUSPECTING+MUCH_WORRY SUSPECTING+PAST
    TAG+CHECK TOLD+AGREEING TOLD+COPY TOLD+FEAR TOLD+MUCH_WORRY TOLD+NAY TOLD+PAST TOLD+REBUKE TOLD+RESISTING
    TOLD+WORRY UNWILLING+REFUSAL URGED+OPEN URGED+SUPPOSING URGED+UNWILLING URGED+YES WORRY+FIGURE
    WORRY+MUCH_WORRY WORRY+NAY WORRY+OPEN WORRY+PAST WORRY+REFUSAL WORRY+UNWILLING a_lie a_wink about_those
    again_, all all_i all_right all_the already am_having an ask at_= away_, back be_out better bill breakfast
    breakfast_, can_stay change change_the come dare doctor doctors edge enough_, every feel for_= for_her for_two
    from from_? getting go going gone happened has has_me have_got have_to having having_a hear him_, i_feel
    i_need i_never i_want in_other in_there in_this is is_nothing is_she it_? it_can it_to keep last_time man me_,
    me_? me_the mind my my_eyes my_mind myself need next no_breakfast not_have not_see nothing nothing_, number
    of_, okay on on_that one other_words out_of pass pay peace point point_, results results_, said saw seen sense
    she_can she_is six so_i someone sort stay still stomach take_my the_house the_money the_next the_one thing
    things_, this_= to_, to_= to_do to_you tuesday two two_hours until up wait want_, wednesday wednesday_,
    what_for whatever when_i whole will_, will_do will_go wink wish words words_, worse wrong yes_, you_, 上 上_,
    下_, 不_了 不_会 不_及 不_吃 不_想 两_天 么_了 么_多 了_, 了_? 了_吧 了_来 了_还 从_来 他 他_, 他_的 他_说 以 会_吃 你_就 保_卡 再_说 动 动_静 医 医_保 卡 又 及
    及_了 发 受 叫 叫_我 号 吃_, 吃_了 吗_, 呗 呗_, 哄 哎 哪 啥_= 坐 多_, 够 头 好_的 子_的 它 对_, 就 就_行 弄 往 得_了 得_跟 快_帮 思 想 意 慌 慌_, 我_有 所 扔
    拿 接 数_, 是_, 是_的 死 测 烦 照_这 熬 片_子 的_, 的_我 直 真 着 着_, 知 站 管 紧 药 药_就 让 让_我 记 证 说_他 谁_= 跟_他 跳 还 还_在 这_下 这_大 这_样 进_去
    道_了 那_么 那_明 都_吃 量_, 问 静 顿 饭_, 验 骨 麻_烦 -0.2 ,_= ,_if ,_in ,_not ,_oh ,_so ,_wheres ,_you ,_一 ,_别 ,_医 ,_吃 ,_对
    ,_是 =_one =_他 =_啥 ?_i BROODING FEAR FIGURE+ECHO FIGURE+QUESTION INFERRING+ECHO NAY+CONTRAST NEGATION+QUESTION
    OPEN+ECHO SILENT+QUESTION TOLD+FIGURE URGED+REFUSAL WORRY+ECHO WORRY+SUPPOSING again am at at_night at_this be
    before do_, eat get_in have he_can her hours house i i_have i_just is_the it_, it_is it_will last leave let
    lie minutes money money_, not_a not_in of_the oh other own right round same stop sure take that_, then_, they
    they_can things thinking time_, times want what what_i wheres wheres_it will_take with without would would_not
    your 不_是 也 也_不 人_家 你 停 分 可 吃 吗 呀_, 咋_的 哦 哦_, 啥 定 家_待 待 待_着 得 心_里 我_了 敢 数 明 是_这 来 来_不 没 片 能 腿 行_了 要 说_, 走_, 身 过
    还_不 还_得 进 错 麻 -0.3 ,_yes =_? =_i ?_, QUESTION+ECHO RESTATING SCOFFING TOLD+ECHO TOLD+HARM TOLD+NEGATION
    UNWILLING and_i away do enough have_had him i_am i_do if if_i is_that it no not_, say she something that_is
    this those why will yes you_are 事 人 全 呀 她 对 心 我 我_就 打 是_= 算 这_么 -0.4 ,_but ,_好 ANXIOUS MUCH_WORRY RESISTING
    WORRY and are can do_not never then you 么 再 别 吧 吧_, 说 那 钱 -0.5 =_= ALARM 不 咋 啊_, 是 这 那_个 -0.6 =_, MUCH_REFUSAL
    TAG me not -0.7 REBUKE so that the_= -0.8 CHECK REFUSAL 啊 -0.9 SCORN -1.4 YES -2.0 AGREEING`,
};
