package vectors

// everydayTopics are what people talk about when it is not code. Some file is always the closest to a query,
// and models differ in the range of their cosines, so a file counts as close only if it is closer than these.
// Their vectors are stored after the probe's: raise formatVersion with any change.
var everydayTopics = []string{
	"food cooking recipe meal kitchen drink",
	"health doctor body illness exercise",
	"travel holiday city country weather",
	"house garden repair furniture plants",
	"family friend child wedding party",
	"animals pets nature science planet",
	"sport game team football hobby",
	"music art novel poem film",
	"history politics law school religion",
	"career boss salary savings",
	"car bicycle clothes shoes tools",
	"thanks yes okay sure great sorry hello",
	"I think you are right, let us go on",
}
