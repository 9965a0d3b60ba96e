package escalate

import (
	"context"

	"ctxpan/engine/agent"
	"ctxpan/engine/config"
	"ctxpan/engine/guard"
	"ctxpan/engine/intent"
	"ctxpan/engine/llm"
)

// Route says how much retrieval a task needs, without the index. Where its wording calls for the full loop, an LLM may find that needless.
func Route(ctx context.Context, task string, settings config.Settings) agent.Advice {
	advice := agent.Advice{Depth: intent.Route(task)}
	if advice.Depth != intent.FullLoop || !settings.UsesLLM() {
		return advice
	}
	task, _ = guard.Redact(task)
	model, question := llm.Client(settings.Remote.LLM), llm.Question{Prompt: agent.NeedQuestion(task)}
	if _, isKnown := model.Cached(question); !isKnown {
		if err := askOf(settings.Remote, question).run(ctx); err != nil {
			advice.Notice = err.Error()
		}
	}
	reply, isAnswered := model.Cached(question)
	advice.ByLLM = isAnswered
	if reply.Needless {
		advice.Depth = intent.NoRetrieval
	}
	return advice
}
