/** The most common personal names, shipped so that a match never depends on which documents came first. */
const names = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

/** Chinese, Korean and Vietnamese family names, each borne by millions. Given names beside them are syllables. */
export const SYLLABIC_FAMILY_NAMES = names(`
  ahn an bae bai cai cao chan chang chen cheng cheung chiang chiu cho choi chou chu chung cui dai deng ding dong du fan
  fang feng fu gao guo han he ho hong hsieh hsu hu huang hwang jang jeon jeong jiang jin jung kang kim ko kuo kwon lai
  lam le lee li liang liao lim lin liu lu luo ma moon ng nguyen oh pan park peng pham qiu ren ryu seo shen shi shin son
  song su sun tan tang tian tran tsai tseng wang wei wong wu xia xiao xie xu yan yang yao ye yeh yi yin yoo yoon yu yuan
  zeng zhang zhao zheng zhong zhou zhu`);

export const COMMON_FAMILY_NAMES = names(`
  adams allen anderson baker brown campbell carter clark davies davis evans green hall harris hill jackson johnson jones
  king lewis martin miller mitchell moore nelson roberts robinson scott smith taylor thomas thompson walker white
  williams wilson wright young bauer becker fischer hoffmann huber koch maier mayer meier meyer muller richter schafer
  schmid schmidt schneider schulz wagner weber wolf bernard dubois durand petit bianchi colombo ferrari rossi russo
  fernandez garcia gonzalez hernandez lopez martinez perez rodriguez sanchez santos silva andersen andersson hansen
  jensen johansson nielsen ivanov kovacs nagy novak hayashi inoue ito kato kimura kobayashi matsumoto nakamura saito
  sasaki sato shimizu suzuki takahashi tanaka watanabe yamada yamaguchi yamamoto yoshida gupta kumar patel shah sharma
  singh ali khan cohen`);

export const COMMON_GIVEN_NAMES = names(`
  alan albert alexander andrew anna anthony barbara benjamin brian bruce carl charles christopher daniel david dennis
  donald douglas edward elizabeth eric frank gary george gregory henry howard james jane jason jeffrey jennifer john
  jonathan joseph karen keith kenneth kevin larry laura lawrence linda lisa maria mark mary matthew michael nicholas
  patricia patrick paul peter philip raymond richard robert roger ronald samuel sarah scott stephen steven susan thomas
  timothy vincent walter william andreas bernd christian dieter franz gerhard hans helmut jan johann josef jurgen karl
  klaus lars manfred markus martin matthias stefan stephan uwe werner wolfgang alain andre francois jacques jean michel
  philippe pierre andrea antonio carlo carlos francesco giovanni giuseppe jose juan luca luigi luis manuel marco mario
  paolo roberto akira hiroshi hitoshi kazuo kenji koji makoto masahiro masaki osamu satoshi shigeru takashi takeshi
  toshio yoshio yuji yutaka ajay amit anil rahul raj rajesh sanjay sunil vijay ahmed mohammed muhammad`);

/** Belong to the word that follows, with or without a space: Van Aken, VanAken. */
export const PARTICLES = names(
  'da dal das de del dela della den der des dos du el la mac mc st ten ter van vom von zu',
);

export const TITLES = names('dr prof dipl ing phys chem mag rer nat mr mrs ms esq phd dott');

export const GENERATIONS = names('jr sr ii iii iv');

/** Each line is a given name and then its familiar forms. */
const FAMILIAR_FORMS = `
  andrew andy|anthony tony|benjamin ben|charles chuck charlie|christopher chris|daniel dan danny|david dave|donald don
  douglas doug|edward ed|elizabeth liz beth|frederick fred|gerald jerry|gregory greg|james jim jimmy|jeffrey jeff
  jennifer jenny|joseph joe|kenneth ken|lawrence larry|matthew matt|michael mike|nicholas nick|peter pete|philip phil
  raymond ray|richard rick dick rich|robert bob rob|ronald ron|samuel sam|steven steve|susan sue|thomas tom|timothy tim
  vincent vince|william bill will|zachary zach`;

export const FORMAL_NAMES = new Map(
  FAMILIAR_FORMS.trim()
    .split(/[|\n]/)
    .flatMap((line) => {
      const [formal, ...familiar] = line.trim().split(' ');
      return familiar.map((name) => [name, formal!] as const);
    }),
);
