package llm

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"os"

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
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// chat asks an OpenAI-compatible endpoint, and again without the schema if it takes none.
func (c Client) chat(ctx context.Context, prompt string) (string, error) {
	endpoint := service.Endpoint{Base: c.URL, Path: "/chat/completions", Key: os.Getenv(c.KeyVariable)}
	if endpoint.Key == "" && c.KeyVariable != "" {
		return "", errors.New("the variable that llm_key_env names is not set")
	}
	post := func(format json.RawMessage) ([]byte, error) {
		body, _ := json.Marshal(chatRequest{c.Model, []message{{"user", prompt}}, format})
		return endpoint.Post(ctx, body)
	}
	reply, err := post(json.RawMessage(schema))
	if service.Refused(err, http.StatusBadRequest, http.StatusUnprocessableEntity) {
		reply, err = post(nil)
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
