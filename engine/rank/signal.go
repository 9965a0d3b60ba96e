package rank

// Signal is one named part of a score. Its value is its position in the vectors of a file, a region or the evidence.
type Signal int

// Sign is the sign that a signal's weight must have. Evidence for a file may not count against it, however well that would fit.
type Sign int

const (
	negative Sign = -1
	either   Sign = 0
	positive Sign = 1
)

// The groups that a file's score is reported in.
const (
	Match      = "match"
	Dependency = "dependency"
	Recency    = "recency"
	Scope      = "scope"
)

// Row is what the table says of one signal.
type Row struct {
	Key     string // in weights.txt and in JSON
	Sign    Sign
	signal  Signal
	stage   Stage
	group   string
	wording string
}

var (
	fileRows  []Row         // by Signal
	stageRows [Stages][]Row // in the order of each stage's weights
)

func fileSignal(stage Stage, sign Sign, group, key, wording string) Signal {
	row := Row{Key: key, Sign: sign, signal: Signal(len(fileRows)), stage: stage, group: group, wording: wording}
	fileRows = append(fileRows, row)
	if stage != byPolicy {
		stageRows[stage] = append(stageRows[stage], row)
	}
	if stage == ShortlistStage { // what chose the files to read also helps to order them
		stageRows[FileStage] = append(stageRows[FileStage], row)
	}
	return row.signal
}

func signal(stage Stage, sign Sign, key, wording string) Signal {
	row := Row{Key: key, Sign: sign, signal: Signal(len(stageRows[stage])), stage: stage, wording: wording}
	stageRows[stage] = append(stageRows[stage], row)
	return row.signal
}

// isPenalty reports whether a file's signal marks a kind of file that tasks are seldom about.
func (s Signal) isPenalty() bool { return fileRows[s].Sign == negative && fileRows[s].group == Scope }

// Contribution is what one signal added to a score.
type Contribution struct {
	Signal  string  `json:"signal"`
	Group   string  `json:"group"`
	Meaning string  `json:"meaning"`
	Points  float64 `json:"points"`
}
