package llm

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"ctxpan/index/service"
)

// schema holds a small model to the shape of the reply, and so to a short one.
const schema = `{"type": "json_schema", "json_schema": {"name": "advice", "strict": true, "schema": {
	"type": "object", "required": ["needed", "terms", "files"], "additionalProperties": false, "properties": {
		"needed": {"type": "boolean"},
		"terms": {"type": "array", "items": {"type": "string", "maxLength": 64}, "maxItems": 8},
		"files": {"type": "array", "items": {"type": "string", "maxLength": 255}, "maxItems": 5}}}}}`

// chatRequest sets no length or temperature. Some models refuse them, and at 0 a small one repeats itself until the timeout.
type chatRequest struct {
	Model    string          `json:"model,omitzero"`
	Messages []message       `json:"messages"`
	Format   json.RawMessage `json:"response_format,omitzero"`
	// Thinking takes a local model longer than anyone waits. Ollama reads the first of these, and llama.cpp the second.
	Effort   string          `json:"reasoning_effort,omitzero"`
	Template json.RawMessage `json:"chat_template_kwargs,omitzero"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// requests lists the ways to ask, each with less that a server might refuse than the one before.
func (c Client) requests(prompt string) []chatRequest {
	plain := chatRequest{Model: c.Model, Messages: []message{{"user", prompt}}}
	shaped := plain
	shaped.Format = json.RawMessage(schema)
	if !strings.HasPrefix(c.URL, "http:") { // hosted services refuse parameters that they do not know
		return []chatRequest{shaped, plain}
	}
	quick := shaped
	quick.Effort, quick.Template = "none", json.RawMessage(`{"enable_thinking": false}`)
	return []chatRequest{quick, shaped, plain}
}

// chat asks an OpenAI-compatible endpoint.
func (c Client) chat(ctx context.Context, prompt string) (string, error) {
	endpoint := service.Endpoint{Base: c.URL, Path: "/chat/completions", Key: os.Getenv(c.KeyVariable)}
	if endpoint.Key == "" && c.KeyVariable != "" {
		return "", errors.New("the variable that llm_key_env names is not set")
	}
	var reply []byte
	var err error
	for _, request := range c.requests(prompt) {
		body, _ := json.Marshal(request)
		reply, err = endpoint.Post(ctx, body)
		if !service.Refused(err, http.StatusBadRequest, http.StatusUnprocessableEntity) {
			break
		}
	}
	if err != nil {
		return "", err
	}
	answer := gjson.GetBytes(reply, "choices.0.message")
	if !json.Valid(reply) || !answer.IsObject() {
		return "", errors.New("its reply was not a chat completion")
	}
	return answer.Get("content").Str, nil
}
