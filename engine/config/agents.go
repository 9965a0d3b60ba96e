package config

// Agents holds the settings of the hook, the MCP server and stored outputs.
type Agents struct {
	Hook            bool
	HookThreshold   float64 // the relevance that something must have for the hook to speak
	HookWindow      int     // the model's context window, in tokens
	HookShare       float64 // of that window
	HookBytes       int
	HookDeadline    int // in milliseconds
	HookLLMDeadline int

	NoteRelevance   float64 // the least that a note needs to join a brief
	UserWeight      float64
	AutoWeight      float64
	FreshnessWeight float64

	MCPBudget       int
	OutputDays      int
	OutputMegabytes int
}

const (
	maxHookShare = 0.15
	maxHookBytes = 10_000 // Claude Code shows the model only a preview of anything longer
)

func defaultAgents() Agents {
	return Agents{
		Hook: true, HookThreshold: 0.5, HookWindow: 200_000, HookShare: maxHookShare, HookBytes: maxHookBytes, HookDeadline: 1000, HookLLMDeadline: 8000,
		NoteRelevance: 0.3, UserWeight: 1.3, AutoWeight: 0.8, FreshnessWeight: 0.2,
		MCPBudget: 7000, OutputDays: 7, OutputMegabytes: 2000,
	}
}

func (a *Agents) keys() map[string]key {
	return map[string]key{
		"hook":                 toggle(&a.Hook),
		"hook_threshold":       number(&a.HookThreshold, 0, 1),
		"hook_window":          amount(&a.HookWindow),
		"hook_share":           number(&a.HookShare, 0.001, maxHookShare),
		"hook_max_chars":       number(&a.HookBytes, 500, maxHookBytes),
		"hook_deadline_ms":     number(&a.HookDeadline, 100, 25_000).in("milliseconds").forUser(),
		"hook_llm_deadline_ms": number(&a.HookLLMDeadline, 100, 25_000).in("milliseconds").forUser(),
		"note_relevance":       number(&a.NoteRelevance, 0, 1),
		"note_user_weight":     number(&a.UserWeight, 0, 10),
		"note_auto_weight":     number(&a.AutoWeight, 0, 10),
		"note_freshness":       number(&a.FreshnessWeight, 0, 1),
		"mcp_budget":           amount(&a.MCPBudget),
		"output_days":          number(&a.OutputDays, 1, 3650).forUser(),
		"output_megabytes":     number(&a.OutputMegabytes, 1, 1_000_000).forUser(),
	}
}
