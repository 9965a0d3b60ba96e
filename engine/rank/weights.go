package rank

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Form is the shape of a task. Each has weights of its own.
type Form int

// The forms.
const (
	Issue    Form = iota // a report of several lines
	Request              // a short call for a change
	Question             // a short call for understanding
	Forms
)

// Stage is one fitted sum.
type Stage int

// The stages.
const (
	ShortlistStage Stage = iota // which files to read
	FileStage                   // their order
	RegionStage                 // which lines to pack
	EvidenceStage               // whether anything is relevant
	TestStage                   // which test to extend
	PartnerStage                // which lines go with the anchors
	StepStage                   // which functions a flow passes through
	WalkStage                   // the same, once their calls are known
	// These two apply when there are embeddings, and are fitted with the others held still.
	BlendStage       // how meaning mixes with the rest of a file's score
	RegionBlendStage // and what it adds to a region's
	Stages

	// byPolicy stands for the stage of a signal that the public tasks cannot teach. policy.go sets its weight.
	byPolicy Stage = -1
)

var stageNames = [Stages]string{"shortlist", "file", "region", "evidence", "test", "partner", "step", "walk", "blend", "blend_region"}

func (s Stage) String() string { return stageNames[s] }

// Rows lists the signals that a stage weighs, in the order of its weights.
func (s Stage) Rows() []Row { return stageRows[s] }

// Select picks from all of a file's signals those that the stage weighs.
func (s Stage) Select(values []float32) []float32 {
	selected := make([]float32, len(s.Rows()))
	for at, row := range s.Rows() {
		selected[at] = values[row.signal]
	}
	return selected
}

// Weights holds a vector for each stage and form.
type Weights [Stages][Forms][]float32

//go:embed weights.txt
var shipped string

// Fitted returns the weights that ship with the program.
var Fitted = sync.OnceValue(func() *Weights {
	weights, err := ParseWeights(shipped)
	if err != nil {
		panic(err)
	}
	return weights
})

// ParseWeights reads what String writes. A signal that is not listed weighs nothing.
func ParseWeights(table string) (*Weights, error) {
	var weights Weights
	for stage := range Stages {
		for form := range Forms {
			weights[stage][form] = make([]float32, len(stage.Rows()))
		}
	}
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(line, "#") {
			continue
		}
		stage := slices.Index(stageNames[:], fields[0])
		if stage < 0 || len(fields) != 2+int(Forms) {
			return nil, fmt.Errorf("weights: cannot read %q", strings.TrimSpace(line))
		}
		at := slices.IndexFunc(stageRows[stage], func(row Row) bool { return row.Key == fields[1] })
		if at < 0 {
			return nil, fmt.Errorf("weights: the %s stage has no signal %q", fields[0], fields[1])
		}
		for form, field := range fields[2:] {
			weight, err := strconv.ParseFloat(field, 32)
			if err != nil {
				return nil, fmt.Errorf("weights: %w", err)
			}
			weights[stage][form][at] = float32(weight)
		}
	}
	return &weights, nil
}

func (w *Weights) String() string {
	var table strings.Builder
	_, _ = fmt.Fprintf(&table, "# Written by `make fit`; see docs/ranking.md.\n%-34s %8s %8s %8s\n", "# stage      signal", "issue", "request", "question")
	for stage := range Stages {
		table.WriteString("\n")
		for at, row := range stage.Rows() {
			_, _ = fmt.Fprintf(&table, "%-12s %-21s %8.3f %8.3f %8.3f\n", stageNames[stage], row.Key,
				w[stage][Issue][at], w[stage][Request][at], w[stage][Question][at])
		}
	}
	return table.String()
}
