package rank

import "slices"

// closeness says in absolute terms how close in meaning the closest file is.
// Its unit is the way from the task's mean cosine with everyday topics up to 1, so that it carries over between models.
type closeness struct {
	margin float32 // by how much the file beats every such topic
	lead   float32 // and the middling file
}

const (
	marginAgainst   = -0.05 // below this, the task is about something else
	marginWithWords = 0.05  // from here it is about the project, if it also shares a word
	marginAlone     = 0.14  // and from here even if not
	standingOut     = 0.5   // the margin and lead together that single out one file

	minSpan = 0.01 // of a model that cannot tell the task from anything
)

func (s *Search) closeness(cosines column) closeness {
	ranked := cosines.top(ordinaryRank, s.hasMeaning)
	if len(ranked) == 0 || len(s.Everyday) == 0 {
		return closeness{}
	}
	margin := s.Margin(cosines[ranked[0]])
	return closeness{margin: margin, lead: margin - s.Margin(cosines[ranked[len(ranked)/2]])}
}

// Margin is by how much a text with this cosine is closer to the task than every everyday topic. The search must have a model.
func (s *Search) Margin(cosine float32) float32 {
	var span float32
	for _, everyday := range s.Everyday {
		span += (1 - everyday) / float32(len(s.Everyday))
	}
	return (cosine - slices.Max(s.Everyday)) / max(span, minSpan)
}

// withMeaning raises or lowers the belief that the task's words gave.
func (s *Search) withMeaning(belief float64, evidence []float32) float64 {
	margin := s.meaning.closeness.margin
	sharesWords := slices.ContainsFunc(s.docFreqs, func(files int) bool { return files > 0 })
	switch {
	case s.Cosines == nil:
		return belief
	case s.StandsOutByMeaning():
		return max(belief, mediumBelief)
	case margin >= marginAlone || margin >= marginWithWords && evidence[evidenceKnownWords] > 0:
		return max(belief, lowBelief)
	case margin >= marginWithWords || len(s.Anchors) > 0 || evidence[evidenceIdentifier] > 0:
		return belief
	case !sharesWords:
		return 0 // all that is left is that some file had to be the closest
	case margin < marginAgainst:
		return min(belief, lowBelief)
	}
	return belief
}

// StandsOutByMeaning reports whether one file is by far the closest to the task, and close in itself.
func (s *Search) StandsOutByMeaning() bool {
	c := s.meaning.closeness
	return c.margin >= marginAlone && c.margin+c.lead >= standingOut
}
