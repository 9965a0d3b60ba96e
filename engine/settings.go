package engine

import (
	"ctxpan/engine/config"
	"ctxpan/engine/intent"
	"ctxpan/engine/pack"
	"ctxpan/engine/tokens"
)

// LoadSettings is config.Load with the formats, roles and tokenizers that the engine has.
func LoadSettings(root string) (settings config.Settings, warnings []string) {
	isFormat := func(name string) bool { return pack.InPack.Offers(pack.Format(name)) }
	isRole := func(name string) bool {
		_, err := intent.ParseRole(name)
		return err == nil
	}
	isTokenizer := func(name string) bool {
		_, err := tokens.Named(name)
		return err == nil
	}
	return config.Load(root, config.Choices{
		Format:    config.Choice{Names: pack.InPack.String(), Accepts: isFormat},
		Role:      config.Choice{Names: "developer, architect, qa, product or release", Accepts: isRole},
		Tokenizer: config.Choice{Names: "o200k_base, cl100k_base, claude or gemini", Accepts: isTokenizer},
	})
}
