package selection

import (
	"context"

	"ctxpan/engine"
	"ctxpan/engine/retrieve"
)

const agentsFile = "agents.json"

// Shared returns the pins and excludes that are active for agents, as they were saved.
func (s Store) Shared() (Selection, error) {
	if dir, err := s.path(); err == nil && !exists(dir) { // the hook asks at every prompt, so it looks no further than it must
		s.reclaim()
	}
	r, err := s.read(agentsFile)
	return r.Selection, unlessMissing(err)
}

// Share makes a selection's pins and excludes the ones that are active for agents. With none, none are.
func (s Store) Share(chosen Selection) error {
	if shared := (Selection{Pins: chosen.Pins, Excludes: chosen.Excludes, Tree: chosen.Tree}); !shared.IsEmpty() {
		return s.write(record{Selection: shared}, agentsFile)
	}
	return s.remove(agentsFile)
}

// ForAgents returns the pins and excludes that are active for agents, checked against today's tree.
// If there are pins it calls e.With.
func ForAgents(ctx context.Context, e *engine.Engine) (pins []retrieve.Pin, excludes []string, err error) {
	shared, err := Store{e.Root}.Shared()
	if err == nil {
		shared, _, err = shared.Follow(ctx, e)
	}
	return shared.Request().Pins, shared.Excludes, err
}
