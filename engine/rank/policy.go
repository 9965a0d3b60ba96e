package rank

import (
	"slices"

	"ctxpan/engine/intent"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/syntax"
)

// fileWeights joins a stage's fitted weights to those that are set by judgement.
func (s *Search) fileWeights(stage Stage) []float32 {
	weights := s.fittedWeights(stage)
	s.blend(weights)
	weights[isSubject], weights[favoured], weights[soughtDefinition], weights[chased] = 4.5, 3, 12, 3
	weights[unmatched], weights[keepsLead] = -2.5, 1
	if !s.Task.Long { // a long report may mention a file in passing, but a short task means it
		weights[pathNamed], weights[inTrace] = max(weights[pathNamed], 6), max(weights[inTrace], 5)
	}
	// These are rare among the public tasks' candidates, so the fit penalises them too little.
	for signal, ceiling := range map[Signal]float32{isVendored: -3, isGenerated: -3, isData: -4} {
		weights[signal] = min(weights[signal], ceiling)
	}
	switch s.Intent {
	case intent.Review:
		weights[uncommitted] = 8
	case intent.BugFix, intent.Test:
		weights[uncommitted] = 1.2
	case intent.Explain, intent.Plan:
		weights[uncommitted] = 0.2
	default:
		weights[uncommitted] = 0.6
	}
	return weights
}

// fittedWeights returns a stage's weights by Signal.
func (s *Search) fittedWeights(stage Stage) []float32 {
	weights := make([]float32, len(fileRows))
	for at, row := range stage.Rows() {
		weights[row.signal] = s.Weights[stage][s.Form][at]
	}
	return weights
}

var penalties = map[kind.Kind]Signal{
	kind.Test: isTest, kind.Docs: isDocs, kind.Build: isConfig, kind.CI: isConfig, kind.Example: isExample,
	kind.Vendored: isVendored, kind.Generated: isGenerated, kind.Data: isData,
}

// scoreScope decides which files may be found, and marks the kinds that the task is not after.
func (s *Search) scoreScope() {
	s.primary[kind.Source] = true
	for _, k := range slices.Concat(s.Subjects, s.Role.Kinds) {
		s.primary[k] = true
	}
	s.eligible = make([]bool, len(s.Files))
	for _, signal := range []Signal{isTest, isDocs, isConfig, isExample, isVendored, isGenerated, isData, isSubject, favoured} {
		s.columns[signal] = s.newColumn()
	}
	for signal, c := range s.signals {
		s.columns[signal] = c
	}
	var penalty [kind.Count]column
	for k, signal := range penalties {
		if !s.primary[k] {
			penalty[k] = s.columns[signal]
		}
	}
	for id := range s.Files {
		file := &s.Files[id]
		s.eligible[id] = s.Allowed(file.Path)
		if c := penalty[file.Kind]; c != nil {
			c[id] = 1
		}
		s.columns[isSubject][id] = flag(slices.Contains(s.Subjects, file.Kind))
		s.columns[favoured][id] = flag(s.Favoured(file.Path))
	}
}

// limitSubjects leaves the lift for being the task's subject to the few such files that match best.
// A task about a test or a document needs the code that it is about too, which all the others would bury.
func (s *Search) limitSubjects() {
	const liftedFiles = 5
	if s.Subjects == nil {
		return
	}
	ofKind, lifted := s.columns[isSubject], s.newColumn()
	scores := s.weightedSum(s.columns, s.fileWeights(ShortlistStage))
	for _, id := range scores.top(liftedFiles, func(id index.ID) bool { return s.eligible[id] && ofKind[id] > 0 }) {
		lifted[id] = 1
	}
	s.columns[isSubject] = lifted
}

// scoreUnmatched marks the files that share no word with the task. Their weight cannot be fitted,
// since in the large projects of the public tasks every candidate shares one.
func (s *Search) scoreUnmatched() {
	s.columns[unmatched] = s.newColumn()
	for at := range s.Files {
		id := index.ID(at)
		has := func(signal Signal) bool { return s.columns[signal].at(id) > threshold(signal) }
		s.columns[unmatched][id] = flag(!slices.ContainsFunc(lexicalSignals, has) && !has(meansSame) && !s.Files[id].Uncommitted)
	}
}

// scoreRequested marks the files that define a name given as the whole task, and those that close a chosen gap.
func (s *Search) scoreRequested() {
	s.columns[chased], s.columns[soughtDefinition] = s.newColumn(), s.newColumn()
	for _, word := range s.Chased {
		for _, definer := range s.Xref.Definers(word) {
			s.columns[chased][definer.File] = 1
		}
	}
	if !s.Task.IsName() {
		return
	}
	name := s.Task.Names[len(s.Task.Names)-1]
	definers := s.Xref.Definers(name.Text)
	if len(definers) > 200 {
		return
	}
	for _, definer := range definers {
		for _, def := range s.Outline(definer.File).Definitions {
			if def.Name != name.Text || !def.IsSymbol() {
				continue
			}
			worth := map[syntax.Role]float32{syntax.Type: 1, syntax.Function: 0.95, syntax.Declaration: 0.85, syntax.Value: 0.85}[def.Role]
			if slices.Contains(name.Owners, def.Owner) {
				worth += 0.5
			}
			s.columns[soughtDefinition][definer.File] = max(s.columns[soughtDefinition][definer.File], worth)
		}
	}
}
