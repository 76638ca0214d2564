//! The stencils of every head. `stencil.rs` has the legend of their letters.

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

pub const KETTLE_HAT: Stencil = head(
    6,
    &[
        "......ddc......",
        "....cdeedcb....",
        "...cdeedccba...",
        "...bccbbbaaa...",
        ".cdeeedddccbbb.",
        "cba.........aab",
    ],
);

pub const WATCHMAN: Stencil = head(
    1,
    &[
        ".h11211h. .1111hhh... .111hhhhh.. ..1hhhhhh.. .hhhhhhh.",
        "23v#4#u21 ..#4#v3i2h. ..3#v3i2ih. ..2i2iiihh. 2iiiiihh1",
        "244353321 ..453443i3h .45443i3ih. ..3i3jiihh. 2ijiiihh1",
        ".3424232. ..342433ih. .3324432hh. ..332iihh.. .iiiihhh.",
        ".jjiiiih. ..jiiij32h. ..jiij321.. ..i3221h1.. ..21111..",
        ".i31112h. ..i113i21.. ...13i211.. ...22111... ..21111..",
        "..34432.. ...44321... ...43211... ....1111... .........",
        "...221... ....211.... ........... ........... .........",
    ],
);

pub const WATCHMAN_HURT: Stencil = head(
    4,
    &[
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
);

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
        "..pqm###mon.. ..qm##mqponm. ..m##qppoonm. ..ppooonnnmm. ..oooonnnmm..",
        ".opm1121xmnm. ..m12x1mponm. ...11mqpoonm. ..poooonmnmm. .noooonmnnmm.",
        ".pq1v#4xGxom. ..#4xGx1qonm. ...xGx1qonnm. ..pooonnmnmm. .nooonomnnmm.",
        ".pq34353x2om. ..453x32qonm. ..45432qonmm. ..oponnnmmm.. .noonnomnmmm.",
        ".op2vv3vu1nm. ..v3vv32ponm. ...vv32ponm.. ..uonnnnmmm.. .nnnnnommmmm.",
        ".npmv111umnm. ..u11vumpnm.. ...1vuupnmm.. ..uonnnmmm... ..nnnnnmmmm..",
        "..opuwvutnm.. ..vwvvutonm.. ...wvuonnm... ...nnnmmmm... ...nnmnmmm...",
        "....nvvum.... ...wvun...... ..wvu........ ............. ......n......",
        "......u...... ...vu........ ..v.......... ............. .............",
    ],
);

pub const MARKSMAN_HURT: Stencil = head(
    6,
    &[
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
);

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
        ".vww343vut. .w34wwv3ut. .wwv33uutt. .vutttssss. .utttsssss.",
        "3u2E#4#E1t2 .E#4#E23u2t ..#E23u3tt. .3u3tttsss. 2ttttsssss1",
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
    relief: 7.5,
    rows: &[
        ".z...z...y.",
        ".zy3zzy2yx.",
        ".zzzzRyyyx.",
        ".uw55443vt.",
        ".v3ww4vv2t.",
        "3u2EE4EE1t2",
        "2v4335322u1",
        ".vwww3vvvu.",
        ".vw#www#vu.",
        ".uw#rRr#ut.",
        "..vw###vt..",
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
        "..t.......s.. .....t....s.... ...........t..... ....t.....s.... ..t.......s..",
        "..tt.....ss.. .....tt..ts.... ..........tts.... ....tt...ts.... ..tt.....ss..",
        "..tjt...sis.. .....tjttjs.... .........ttjs.... ....tts.tss.... ..tts...sss..",
        "..tjjjtjiis.. ....tjjtjjis... .......ttjtjis... ....jtttssss... ..ttttsssss..",
        "..jklktkkji.. ....kltklkjis.. ......jklkjjiis.. ...jkjttssss... ..itttssssh..",
        "..jsE#l#Esi.. ....E#l#Esjii.. .....k#Eskkjjii.. ...kkjttssss... ..ittsssssh..",
        "..kkkvwvkji.. ...vwwvkkkjii.. .#tvwwvkkkkjjii.. .tvkjjitssss... ..iitssssih..",
        "..jkvw#vuji.. .##wwvvvkjji... .#vwvvvvvkjjii... .uvvjjiisss.... ...iissshh...",
        "...jv###ui... .##vvuu#jjii... ..w#w#r#vkjii.... ...uujiiss..... .............",
        "...jw#r#vi... ..w#w#rrvji.... ....rRwvvuji..... ............... .............",
        "....wrRrv.... ...rRRwvui..... ..wvvvuuu........ ............... .............",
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

pub const PRISONER: Stencil = head(
    4,
    &[
        "...jkkji...",
        "..jklkjji..",
        ".jkl554jii.",
        ".jkj454ihi.",
        ".jkv#4#vih.",
        ".jk45543ih.",
        ".kj44343ih.",
        ".kji4R3hih.",
        ".kji343hii.",
        "jkj.232.ji.",
        "jk.......ji",
        ".k.......j.",
        ".j.........",
    ],
);
