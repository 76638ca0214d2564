//! The stencils of every head, and of what goes over one. Their legend is in `stencil.rs`.

use super::stencil::Stencil;

const fn head(anchor_row: i32, rows: &'static [&'static str]) -> Stencil {
    Stencil { rows, anchor_row, relief: 3.6 }
}

/// Floats over whoever has been knocked out.
pub const SNORE: Stencil = head(
    10,
    &[
        "......NNNNN",
        ".........N.",
        "........N..",
        ".......N...",
        "......NNNNN",
        "MMMM.......",
        "..M........",
        ".M.........",
        "MMMM.......",
    ],
);

pub const KETTLE_HAT: Stencil = Stencil {
    anchor_row: 6,
    relief: 8.0,
    rows: &[
        "......ddc......",
        "....cdeedcb....",
        "...cdeedccba...",
        "...bccbbbaaa...",
        ".cdeeedddccbbb.",
        "cba.........aab",
    ],
};

pub const WATCHMAN: Stencil = head(
    1,
    &[
        "hhh121hhh ..h11hhhhh. ..hhh1hhh.. ..1hhhhhh.. hhhhhhhhh",
        "i3u#4#t2h ..#4#u2i2h. ..3#u2i2ih. ..2i2iiihh. 2iiiiihh1",
        "i4435332h ..353332i3h ..4333i3ih. ..3i3jiihh. 2ijiiihh1",
        "233242221 ..552443ih. .452443ihh. ..3j2iihh.. .iiiihhh.",
        ".3jihii2. .jjjiiijih. ..jjiiji1.. ..ji221h1.. ..21111..",
        ".ji111hh. .i1113iih.. ..i13ii11.. ..i22111... ..21111..",
        ".i34432h. ...44431... ..4443211.. ....1111... .........",
        "...221... ....211.... ...221..... ........... .........",
    ],
);

pub const WATCHMAN_HURT: Stencil = Stencil {
    anchor_row: 4,
    relief: 7.0,
    rows: &[
        "..ijjii..",
        ".ijkjiih.",
        ".i45443h.",
        ".i4h4h3h.",
        "23h141h21",
        "244353321",
        ".jjiiiih.",
        ".i3www2h.",
        ".23#r#21.",
        "..3###2..",
        "...332...",
    ],
};

pub const WATCHMAN_SENSELESS: Stencil = head(
    4,
    &[
        "..ijjii..",
        ".ijkjiih.",
        ".i45443h.",
        ".i44433h.",
        "231141121",
        "244353321",
        ".3424232.",
        ".jjiiiih.",
        ".i33#22h.",
        "..34432..",
    ],
);

pub const MARKSMAN: Stencil = head(
    6,
    &[
        "......p...... ........po... ..........on. .........o... ......o......",
        ".....pqo..... .....ppqon... .....oppoon.. .....oppon... .....opn.....",
        "...opqppon... ...opqppoon.. ...opqppoon.. ...oppoonnn.. ...ooponnn...",
        "..opqonopnn.. ..pqqpppoon.. ..pqqppooonm. ..oppooonnm.. ..ooponnnnm..",
        "..pqm##zyon.. ..qm#zyqponm. ..m#xxppoonm. ..ppooonnnmm. ..oooonnnmm..",
        ".opmuu2yNGxm. ..u2yNGxponm. ...NGxqpoonm. ..poooonmnmm. .noooonmnnmm.",
        ".pq1u#4yGGxm. ..#4yGGxqonm. ...GGx1qonnm. ..pooonnmnmm. .nooonomnnmm.",
        ".pq34353xxom. ..453xx2qonm. ..45432qonmm. ..oponnnmmm.. .noonnomnmmm.",
        ".op2vv3vu1nm. ..v3vv32ponm. ...vv32ponm.. ..uonnnnmmm.. .nnnnnommmmm.",
        ".npmv111umnm. ..u11vumpnm.. ...1vuupnmm.. ..uonnnmmm... ..nnnnnmmmm..",
        "..opuwvutnm.. ..vwvvutonm.. ...wvuonnm... ...nnnmmmm... ...nnmnmmm...",
        "....nvvum.... ...wvun...... ..wvu........ ............. ......n......",
        "......u...... ...vu........ ..v.......... ............. .............",
    ],
);

pub const MARKSMAN_HURT: Stencil = Stencil {
    anchor_row: 6,
    relief: 7.0,
    rows: &[
        "......p......",
        ".....pqo.....",
        "...opqppon...",
        "..opqmmmpnn..",
        "..pq23332on..",
        ".op3uu4ux2nm.",
        ".pq3114xnxom.",
        ".pq34353x2om.",
        ".op2vv3vu1nm.",
        ".npmv#r#umnm.",
        "..opv###unm..",
        "....uwvut....",
        ".....vvu.....",
    ],
};

pub const MARKSMAN_SENSELESS: Stencil = head(
    6,
    &[
        "......p......",
        ".....pqo.....",
        "...opqppon...",
        "..opqqppoon..",
        "..pqpmmmoon..",
        ".opq2332xonm.",
        ".pq3114xnxom.",
        ".pq34353x2om.",
        ".op2vv3vu1nm.",
        ".npmvv#uumnm.",
        "..opuwvutnm..",
        "....nvvum....",
        "......u......",
    ],
);

pub const WARDEN: Stencil = Stencil {
    anchor_row: 5,
    relief: 7.5,
    rows: &[
        ".z...z...y. .z..z...y.. .z...z...y. .y...y...x. .y...y...x.",
        ".zy3zzy2yx. .zyzzy3yyx. .zy3zzy2yx. .yx2yyx1xx. .yx2yyx1xx.",
        ".zzzzRyyyx. .zzRzzyyyx. .Rzzzyyyxx. .yyyyxxxxx. .yyyyxxxxx.",
        ".u4554433t. .45544332t. .45443322t. .3uuttttss. .uuttttsss.",
        ".vwh242hut. .h24hhw3ut. .whh33uutt. .vutttssss. .utttsssss.",
        "3u1EE4EE1t2 .EE4EE13u2t ..EE13u3tt. .3u3tttsss. 2ttttsssss1",
        "2v4335322u1 .345332vu2t 455433v2ts. .3v2ttssss. 1tttssssss1",
        ".v3ww3vv2u. .ww3wv2vut. .3ww3vvuts. .vvuttssss. .ttsssssss.",
        ".vww111vvu. .w111wvvut. .w1wwvvut.. .vvutssss.. ..sssssss..",
        ".uwwvuvvut. .wvuvwvut.. .vwwvvut... .vut....... ...........",
        "..vwwvvut.. .vwwvvut... .wwvvut.... ........... ...........",
        "..uwvtvut.. .wvtvut.... wwvut...... ........... ...........",
        "...wu.vt... .wu.vt..... wvu........ ........... ...........",
        "...v...t... .v..u...... v.......... ........... ...........",
    ],
};

pub const WARDEN_ROARING: Stencil = Stencil {
    anchor_row: 5,
    relief: 12.0,
    rows: &[
        ".z...z...y.",
        ".zy3zzy2yx.",
        ".zzzzRyyyx.",
        ".uw55443vt.",
        ".v3hh3hh2t.",
        "3u2EE4EE1t2",
        "2v4335322u1",
        ".v3ww3vv2u.",
        ".vww###vvu.",
        ".uw#wvw#ut.",
        "..v#rrr#t..",
        "..uwwvvut..",
        "...wvtvt...",
        "...v...t...",
    ],
};

pub const WARDEN_DEAD: Stencil = Stencil {
    anchor_row: 4,
    relief: 7.5,
    rows: &[
        "...34432...",
        "..3455432..",
        ".u4554433t.",
        ".vww444vut.",
        "3u3114112t2",
        "2v4335322u1",
        ".v3ww3vv2u.",
        ".vww1#1vvu.",
        ".uwwvrvvut.",
        "..vwwRvut..",
        "..uwvtvut..",
        "...wu.vt...",
        "...v...t...",
    ],
};

pub const HOUND: Stencil = Stencil {
    anchor_row: 5,
    relief: 4.5,
    rows: &[
        ".s.........s. ....s.....s.... ...........s..... ....s.....s.... .s.........s.",
        ".sh.......hs. ....sh...hs.... ..........hs..... ....sh...hs.... .ss.......ss.",
        ".sjh.....his. ....sjh.hjs.... .........hjss.... ....shs.hss.... .sts.....sss.",
        ".sjjjjijjiis. ....jjjjjjis... .......jjjjjis... ....jtttssss... .sttttssssss.",
        "..jklkjkkji.. ....kljklkjis.. ......jklkjjiis.. ...jkjttssss... ..itttssssh..",
        ".jk##kkk##ii. ....#kk###jiii. .....k###kkjjiii. ...kkjttssss... .iittssssshh.",
        ".jkEE#l#EEji. ....E#l#EEjjii. .#tvwwEEkkkjjiii. .tvkjjitssss... .iiitssssihh.",
        ".kkkvwwwvjji. ..vwwwvkkkjjii. .#vwwvvvkkkjjii.. .uvvjjiisss.... ..iiissshhh..",
        "..kvw###vui.. ###wwvvvkkjii.. ..vvvvvv#kjjiii.. ...uujiiss..... .............",
        "..jvww#vvui.. .#vvvuu#jjiii.. ..w#w#r#vkjii.... ............... .............",
        "...#w###v#... ..w#w#rrvjii... ....rRwvvuji..... ............... .............",
        "....vrRru.... ...rRRwvuii.... ..wvvvuuu........ ............... .............",
        ".....vvu..... ...vvvuu....... ................. ............... .............",
    ],
};

pub const HOUND_BITING: Stencil = Stencil {
    anchor_row: 5,
    relief: 6.0,
    rows: &[
        "tt...........ss",
        ".tjt.......sis.",
        ".tjjtjjtjjsiis.",
        "..tjkllkllkis..",
        "..jk#skkks#ji..",
        "..jkEE#l#EEji..",
        ".jkkkvwwwvkjii.",
        ".jkkvw###vujii.",
        ".jkvwvv#vuuuji.",
        "..kv#w#w#w#ui..",
        "..jvrw###wrui..",
        "..jv#r###r#ui..",
        "...v#rrRrr#u...",
        "...vrwRRRwru...",
        "....vwrRrwu....",
        "....uvwvvut....",
        "......uut......",
    ],
};

pub const HOUND_SENSELESS: Stencil = Stencil {
    anchor_row: 4,
    relief: 7.0,
    rows: &[
        "............tts..",
        ".......ttjjtjs...",
        "......jklkjjiis..",
        ".....kkkkkkjjii..",
        ".#tvwwk##kkjjii..",
        ".#vwvvvvvkjjiii..",
        "..uutttuvkjjii...",
        "...vRRvvuujii....",
        "....RR...........",
    ],
};

pub const HOUND_DOZING: Stencil = Stencil {
    anchor_row: 4,
    relief: 9.0,
    rows: &[
        "..........sh.....",
        ".......jjjjjhss..",
        "......jklkjjihs..",
        ".....kkkkkkjjii..",
        ".#tvwwk##kkjjii..",
        ".#vwwvvvkkjjiii..",
        "..uutttuvkjjii...",
        "...vvvvvuujii....",
    ],
};

pub const MARKSMAN_DOZING: Stencil = Stencil {
    anchor_row: 5,
    relief: 7.0,
    rows: &[
        "....pp.......",
        "....pqqpo....",
        "...opqqppon..",
        "..opqqppoonn.",
        "..pqqppooonm.",
        ".opqqppoonnm.",
        ".opqpqqponnm.",
        ".opmmmpmmmnm.",
        ".npm12421mnm.",
        "..omvv3uumm..",
        "...nuvvutm...",
        "....vwvut....",
        ".....vvu.....",
        "......u......",
    ],
};

pub const PRISONER: Stencil = head(
    4,
    &[
        "...jkkji...",
        "..jklkjji..",
        ".jkl554jii.",
        ".jkj354ihi.",
        ".jk4h5h3ih.",
        ".jk45543ih.",
        ".kj44343ih.",
        ".kji424hih.",
        ".kji343hii.",
        "jkj.232.ji.",
        "jk.......ji",
        ".k.......j.",
        ".j.........",
    ],
);
