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
	// These two apply when there are embeddings, and are fitted with the others held still.
	BlendStage       // how meaning mixes with the rest of a file's score
	RegionBlendStage // and what it adds to a region's
	Stages
)

var stageNames = [Stages]string{"shortlist", "file", "region", "evidence", "blend", "blend_region"}

// Keys names the signals of a stage, in the order of its vectors.
func (s Stage) Keys() []string {
	switch s {
	case RegionStage:
		return regionKeys[:]
	case EvidenceStage:
		return evidenceKeys[:]
	case BlendStage:
		return []string{"rest", signals[meansSame].key, signals[meansSameOften].key}
	case RegionBlendStage:
		return []string{"meaning"}
	}
	var keys []string
	for _, signal := range signals[:map[Stage]Signal{ShortlistStage: firstRead, FileStage: firstSet}[s]] {
		keys = append(keys, signal.key)
	}
	return keys
}

// Sign is the sign that a signal's weight must have, or 0 if it may have either.
// Evidence for a file may not count against it, however well that would fit.
func (s Stage) Sign(signal int) int {
	switch {
	case s >= BlendStage:
		return 1
	case s == RegionStage:
		return int(flag(signal <= regionSibling && signal != regionRankInFile || signal >= regionCalled))
	case s == EvidenceStage && signal == evidenceMissing:
		return -1
	case s == EvidenceStage:
		return int(flag(signal != evidenceBias && signal != evidenceVastness))
	case Signal(signal).isPenalty():
		return -1
	}
	return int(flag(!slices.Contains([]Signal{importsMany, changedOften, changedWithTests, size, folderCrowd, noDefinitions, header, ledLastCycle}, Signal(signal))))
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
	var keys [Stages][]string
	for stage := range Stages {
		keys[stage] = stage.Keys()
		for form := range Forms {
			weights[stage][form] = make([]float32, len(keys[stage]))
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
		signal := slices.Index(keys[stage], fields[1])
		for form, field := range fields[2:] {
			weight, err := strconv.ParseFloat(field, 32)
			if err != nil {
				return nil, fmt.Errorf("weights: %w", err)
			}
			if signal >= 0 { // else it has been removed since the last fit
				weights[stage][form][signal] = float32(weight)
			}
		}
	}
	return &weights, nil
}

func (w *Weights) String() string {
	var table strings.Builder
	_, _ = fmt.Fprintf(&table, "# Written by `make fit`; see docs/ranking.md.\n%-34s %8s %8s %8s\n", "# stage      signal", "issue", "request", "question")
	for stage := range Stages {
		table.WriteString("\n")
		for signal, key := range stage.Keys() {
			_, _ = fmt.Fprintf(&table, "%-12s %-21s %8.3f %8.3f %8.3f\n", stageNames[stage], key,
				w[stage][Issue][signal], w[stage][Request][signal], w[stage][Question][signal])
		}
	}
	return table.String()
}
