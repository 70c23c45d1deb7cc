package decency

// These lists are offensive, as they must be. go-away's is of English swearing. They add slurs,
// threats and the plainest of French, Spanish, German and Japanese.

// ordinary are words of go-away's that are mild, or mean something else in a garden or in French.
// The insults among them count when they are aimed at somebody.
const ordinary = `anal anus arse ass balls boob bugger butt cock coon crap cum dick dyke fag feck flange gyat
	hoe horny jerk labia muff naked nazi nipple nips nude poop prick pube pussy queer rape retard sex spunk tits turd`

// alsoFoul are whole words, without accents. Each also counts with an s.
const alsoFoul = `nigger sandnigger niggaz kike spic wetback gook raghead towelhead paki darkie jigaboo beaner
	tranny trannies shemale mongoloid retarded libtard faggy kys
	fck fcking fuk fuking shitty shitting shite shithead shithole bullshit horseshit dipshit cunty
	dickhead dumbass wanker slutty porno cumshot handjob paedophile
	connard connasse salope salopard putain pute enculer encule enculee bougnoule youpin negresse tarlouze
	gilipollas maricon pendejo cabron sudaca arschloch hurensohn fotze wichser schwuchtel kanake neger`

// foulAnywhere count inside a word too.
const foulAnywhere = `fuck asshole arsehole bitch faggot cocksuck masturbat`

const (
	insult = `(idiot|moron|imbecile|cretin|scum|scumbag|subhuman|loser|dick|prick|ass|arse|jackass|cock|pussy|turd|` +
		`retard|fag|dyke|coon|chink|jap|tard)s?\b`
	scorn  = `(?:stupid|dumb|worthless|useless|pathetic|filthy|disgusting|ugly|fat)`
	youAre = `you(?:'re| are| r)`
)

// phrases are abuse whatever their words are alone. Each begins at a word.
// Only the first has a group: the insult, which may be a name.
var phrases = []string{
	`(?:you|you're|you are|(?:is|are|'s|'re|such|what) an?|` + scorn + `,?) (?:(?:an?|such|little|big|old|total|complete|absolute|utter|bloody|damn|` + scorn + `),? )*` + insult,
	youAre + ` (?:(?:an?|so|such|just) )*(?:worthless|subhuman|vermin|garbage|trash|(?:stupid|ugly|pathetic|useless|disgusting)(?:,| and) ` + scorn + `)\b`,
	`(?:piece of (?:crap|garbage|trash|filth)|waste of (?:oxygen|skin)|(?:suck|eat|kiss) my (?:dick|cock|balls|ass|arse)|up your (?:ass|arse))\b`,
	`(?:(?:kill|hang|neck) (?:your ?self|yourselves|urself)|go (?:and )?die|(?:hope you|you should(?: just)?|you deserve to) die|(?:burn|rot) in hell)\b`,
	`(?:(?:will|'ll|going to|gonna) (?:kill|murder|stab|strangle) (?:you|your family)|rape (?:you|her|him|them))\b`,
	`(?:heil hitler|sieg heil|hitler was right|white power|(?:kill|gas|exterminate|death to)(?: all)?(?: the)? (?:jews|muslims|blacks|gays|women|immigrants))\b`,
	`(?:ta gueule|nique ta|va (?:te faire foutre|crever)|suicide-toi|(?:sale|esp[eè]ce de) (?:con|conne|juif|arabe|noir|n[eè]gre)|hij[oa] de puta|bring dich um)\b|pédé(?:s\b|\PL|$)`,
}

// japanese phrases may begin anywhere.
const japanese = `(?:死|氏)ね(?:[^なばるまずたて]|$)|殺すぞ|ぶっ殺|殺してやる|くたばれ|自殺しろ|キチガイ|きちがい|気違い|(?:クソ|くそ|糞)(?:野郎|ババア|ガキ)|支那人|ニガー|おまんこ`

// innocent phrases hold a listed word or phrase, and are no abuse.
var innocent = []string{
	`(?:chink|prick)s? (?:of|in|your|my|the|an?|it|us)\b`,
	`there(?: is|'s) an? (?:dyke|cock|ass|coon)\b`,
	`(?:spic and span|loser pays|(?:you'll|you will|you could|you might|don't) kill yourself|white power (?:cord|cable|strip))\b`,
}
