package rank

// Signal is one named part of a file's score.
type Signal int

// The signals. Those before firstRead come from the index and choose the files to read.
const (
	matchTask Signal = iota
	matchHeadline
	matchLead
	ownsTopics
	namesTask
	namesHeadline
	pathTask
	pathHeadline
	baseSpelled
	baseRare
	baseContains
	folderSpelled
	definesName
	definesMember
	usesName
	usesHeadlineName
	pathNamed
	moduleNamed
	inTrace
	traceTop
	testTwin
	testChangedWith
	folderTests
	linkedToMatch
	importsMany
	similarCommits
	subjectWords
	subjectHeadline
	folderSubjects
	closeCommits
	commitNamed
	changedJustNow
	changedLately
	lastChanged
	changedOften
	changedWithTests
	size
	folderCrowd
	noDefinitions
	header
	isTest
	isDocs
	isConfig
	isExample
	isVendored
	isGenerated
	isData
	pinUses
	usesPin
	pinFolder
	pinTwin
	pinChangedWith
	pinImports
	ledLastCycle
	leadUses
	leadResolved
	usesLead
	fillsGap

	bestRegion
	secondRegion
	regionName
	namedType
	exactWords
	distinctHeadline
	dwells
	bestLine
	sharesPairs
	quotes
	folderRegion
	regionMass
	regionPeak

	// The blend sets the weights of these two.
	meansSame
	meansSameOften
	// The public tasks cannot teach these, so policy.go sets their weights.
	isSubject
	favoured
	uncommitted
	soughtDefinition
	chased
	unmatched
	keepsLead
	signalCount

	firstRead = bestRegion
	firstSet  = meansSame
)

func (s Signal) isPenalty() bool { return s >= isTest && s <= isData }

// The groups that a score is reported in.
const (
	Match      = "match"
	Dependency = "dependency"
	Recency    = "recency"
	Scope      = "scope"
)

var signals = [signalCount]struct{ key, group, meaning string }{
	matchTask:        {"match_task", Match, "its text matches the task"},
	matchHeadline:    {"match_headline", Match, "its text matches the first line"},
	matchLead:        {"match_lead", Match, "its text matches the task's opening"},
	ownsTopics:       {"owns_topics", Match, "it has much of all that is said of the task's topics"},
	namesTask:        {"names_task", Match, "its definitions' names match the task"},
	namesHeadline:    {"names_headline", Match, "its definitions' names match the first line"},
	pathTask:         {"path_task", Match, "its path matches the task"},
	pathHeadline:     {"path_headline", Match, "its path matches the first line"},
	baseSpelled:      {"base_spelled", Match, "the task spells its file name"},
	baseRare:         {"base_rare", Match, "its file name is a rare word of the task"},
	baseContains:     {"base_contains", Match, "its file name holds a word of the task"},
	folderSpelled:    {"folder_spelled", Match, "the task spells its folder"},
	definesName:      {"defines_name", Match, "defines a name in the task"},
	definesMember:    {"defines_member", Match, "defines a name that the task gives with its owner"},
	usesName:         {"uses_name", Match, "uses a name in the task"},
	usesHeadlineName: {"uses_headline_name", Match, "uses a name in the first line"},
	pathNamed:        {"path_named", Match, "the task names its path"},
	moduleNamed:      {"module_named", Match, "the task names its module"},
	inTrace:          {"in_trace", Match, "is in the stack trace"},
	traceTop:         {"trace_top", Match, "is where the stack trace ends"},
	meansSame:        {"means_same", Match, "one region is close in meaning"},
	meansSameOften:   {"means_same_often", Match, "several regions are close in meaning"},
	testTwin:         {"test_twin", Dependency, "its test file matches"},
	testChangedWith:  {"test_changed_with", Dependency, "changes together with a matching test"},
	folderTests:      {"folder_tests", Dependency, "its folder changes together with a matching test"},
	linkedToMatch:    {"linked_to_match", Dependency, "imports or is imported by a matching file"},
	importsMany:      {"imports_many", Dependency, "imports many files"},
	similarCommits:   {"similar_commits", Recency, "past commits to it read like the task"},
	subjectWords:     {"subject_words", Recency, "its commit subjects use the task's words"},
	subjectHeadline:  {"subject_headline", Recency, "commits with the first line's words tend to change it"},
	folderSubjects:   {"folder_subjects", Recency, "commits to its folder use the task's words"},
	closeCommits:     {"close_commits", Recency, "a small, recent commit to it reads like the task"},
	commitNamed:      {"commit_named", Recency, "changed by a commit that the task names"},
	changedJustNow:   {"changed_just_now", Recency, "changed in the last few commits"},
	changedLately:    {"changed_lately", Recency, "changed often of late"},
	lastChanged:      {"last_changed", Recency, "its last commit is recent"},
	changedOften:     {"changed_often", Recency, "has a long history, which matches any task"},
	changedWithTests: {"changed_with_tests", Recency, "its commits come with tests"},
	size:             {"size", Scope, "its size, which helps it match any task"},
	folderCrowd:      {"folder_crowd", Scope, "the size of its folder"},
	noDefinitions:    {"no_definitions", Scope, "defines nothing"},
	header:           {"header", Scope, "is a header or type stub"},
	isTest:           {"test", Scope, "is a test"},
	isDocs:           {"docs", Scope, "is documentation"},
	isConfig:         {"config", Scope, "is build or CI configuration"},
	isExample:        {"example", Scope, "is an example or a script"},
	isVendored:       {"vendored", Scope, "is vendored"},
	isGenerated:      {"generated", Scope, "is generated"},
	isData:           {"data", Scope, "is data"},
	pinUses:          {"pin_uses", Dependency, "defines what a pin uses"},
	usesPin:          {"uses_pin", Dependency, "uses what a pin defines"},
	pinFolder:        {"pin_folder", Dependency, "is beside a pin"},
	pinTwin:          {"pin_twin", Dependency, "is named like a pin"},
	pinChangedWith:   {"pin_changed_with", Dependency, "changes together with a pin"},
	pinImports:       {"pin_imports", Dependency, "imports or is imported by a pin"},
	ledLastCycle:     {"led_last_cycle", Match, "was already strong, so gains less from the cycle"},
	leadUses:         {"lead_uses", Dependency, "defines a name that strong code uses"},
	leadResolved:     {"lead_resolved", Dependency, "has the very definition that strong code uses"},
	usesLead:         {"uses_lead", Dependency, "uses what strong code defines"},
	fillsGap:         {"fills_gap", Match, "has words that the strong files lack"},
	bestRegion:       {"best_region", Match, "one region matches closely"},
	secondRegion:     {"second_region", Match, "a second region matches"},
	regionName:       {"region_name", Match, "a definition is named like the task"},
	namedType:        {"named_type", Match, "defines a type in the task"},
	exactWords:       {"exact_words", Match, "its code has the task's identifiers as spelled"},
	distinctHeadline: {"distinct_headline", Match, "has words of the first line that other candidates lack"},
	dwells:           {"dwells", Match, "keeps using the task's words"},
	bestLine:         {"best_line", Match, "one line has several of the task's words"},
	sharesPairs:      {"shares_pairs", Match, "shares word pairs with the task"},
	quotes:           {"quotes", Match, "the task quotes it"},
	folderRegion:     {"folder_region", Match, "its folder has a closely matching region"},
	regionMass:       {"region_mass", Match, "its regions together look like the place for the work"},
	regionPeak:       {"region_peak", Match, "one region looks like the place for the work"},
	isSubject:        {"subject", Scope, "is the kind of file that the task is about"},
	favoured:         {"favoured", Scope, "matches a pattern of the role or the user"},
	uncommitted:      {"uncommitted", Recency, "has uncommitted changes"},
	soughtDefinition: {"sought_definition", Match, "defines the name that was asked for"},
	keepsLead:        {"keeps_lead", Dependency, "is not overtaken by the files that it led to"},
	unmatched:        {"unmatched", Match, "has no word of the task"},
	chased:           {"chased", Dependency, "closes a gap that the user chose"},
}

// Contribution is what one signal added to a score.
type Contribution struct {
	Signal  string  `json:"signal"`
	Group   string  `json:"group"`
	Meaning string  `json:"meaning"`
	Points  float64 `json:"points"`
}

// The signals of a region.
const (
	regionFile = iota
	regionMatch
	regionMatchHeadline
	regionMatchInFile
	regionRankInFile
	regionRarestTerm
	regionCoversHeadline
	regionNameMatch
	regionNameHeadline
	regionNamed
	regionNamedInHeadline
	regionOwnerNamed
	regionOwnerInHeadline
	regionOwnerMatch
	regionUsesName
	regionPairs
	regionQuotes
	regionLineNamed
	regionNeighbour
	regionSibling
	regionSize
	regionCrowd
	regionFirst
	regionLast
	regionIsFunction
	regionIsTypeHeader
	regionIsConstructor
	regionContinues
	regionComments
	regionCalled
	regionCalls
	regionNamesake
	regionSignalCount
)

var regionKeys = [regionSignalCount]string{
	"file", "match", "match_headline", "match_in_file", "rank_in_file", "rarest_term", "covers_headline",
	"name_match", "name_headline", "named", "named_in_headline", "owner_named", "owner_in_headline", "owner_match",
	"uses_name", "pairs", "quotes", "line_named", "neighbour", "sibling", "size", "crowd", "first", "last",
	"function", "type_header", "constructor", "continues", "comments", "called_by_lead", "calls_lead", "namesake_of_lead",
}

// The signals of whether a task is about the repository at all.
const (
	evidenceBias = iota
	evidenceKnownWords
	evidenceInFile
	evidenceInNames
	evidenceIdentifier
	evidenceMatches
	evidenceMissing
	evidencePairs
	evidenceVastness
	evidenceUnlikelyNames
	evidenceRareName
	evidenceSignalCount
)

var evidenceKeys = [evidenceSignalCount]string{
	"bias", "known_words", "words_in_file", "words_in_names", "identifier", "matches", "missing", "pairs", "vastness", "unlikely_names", "rare_name",
}
