package escalate

import (
	"context"

	"ctxpan/engine/agent"
	"ctxpan/engine/config"
	"ctxpan/engine/guard"
	"ctxpan/engine/intent"
	"ctxpan/engine/llm"
	"ctxpan/engine/task"
)

// Route says how much retrieval a task needs, without the index. Where its wording calls for the full loop, an LLM may find that needless.
func Route(ctx context.Context, prompt string, settings config.Settings) agent.Advice {
	t := task.Parse(prompt, nil, nil)
	if t.OnlySteers() {
		return agent.Advice{Depth: intent.NoRetrieval}
	}
	advice := agent.Advice{Depth: intent.RouteOf(t)}
	if advice.Depth != intent.FullLoop || !settings.UsesLLM() {
		return advice
	}
	prompt, _ = guard.Redact(prompt)
	model, question := llm.Client(settings.Remote.LLM), llm.Question{Prompt: agent.NeedQuestion(prompt)}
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
