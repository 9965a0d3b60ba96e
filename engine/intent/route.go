package intent

import "ctxpan/engine/task"

// Depth is how much retrieval a prompt needs.
type Depth string

// The depths.
const (
	NoRetrieval Depth = "none"   // it only steers a conversation
	LookUp      Depth = "lookup" // it names one identifier or path
	FullLoop    Depth = "full"
)

// Route judges a prompt by its wording alone, without touching the index.
func Route(prompt string) Depth { return RouteOf(task.Parse(prompt, nil, nil)) }

// RouteOf is Route for a task that has been parsed.
func RouteOf(t *task.Task) Depth {
	switch {
	case len(t.Terms) == 0:
		return NoRetrieval
	case t.IsName() || !t.Long && len(t.Mentions) == 1 && t.Mentions[0].Path == task.PathKey(t.Headline):
		return LookUp
	}
	return FullLoop
}
