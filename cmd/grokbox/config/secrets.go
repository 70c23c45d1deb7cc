package config

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"grokbox/world/files"
)

var assignment = regexp.MustCompile(`^(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']*))\s*(?:\s#.*)?$`)

// secret returns a variable from the environment, or else from the secrets file. Only a command
// that needs a secret reads that file, so the others need no access to it.
func (c *Config) secret(variable string) (string, error) {
	if found := strings.TrimSpace(c.environment[variable]); found != "" || variable == "" || c.SecretsFile == "" {
		return found, nil
	}
	text, err := files.Read(c.SecretsFile, maxFile)
	if err != nil {
		return "", c.problem("secrets_file", "cannot look for %s: %v", variable, err)
	}
	saved, err := parseSecrets(c.SecretsFile, text)
	return strings.TrimSpace(saved[strings.ToUpper(variable)]), err
}

// secretsHome says where a missing secret should be put.
func (c *Config) secretsHome() string { return cmp.Or(c.SecretsFile, "the environment") }

// parseSecrets reads NAME=value lines. Its errors repeat no value.
func parseSecrets(name, text string) (map[string]string, error) {
	secrets := map[string]string{}
	for i, line := range files.Lines(strings.ReplaceAll(text, "\u00a0", " ")) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		where := fmt.Sprintf("%s:%d", name, i+1)
		parts := assignment.FindStringSubmatch(line)
		if parts == nil {
			return nil, problemAt(where, "write one NAME=value a line, such as XAI_API_KEY=xai-...")
		}
		variable := strings.ToUpper(parts[1])
		if _, repeated := secrets[variable]; repeated {
			return nil, problemAt(where, variable+" is given twice: keep one of the two")
		}
		if _, isSetting := (&Config{}).schema(nil).byVariable(variable); isSetting || strings.HasPrefix(variable, variablePrefix+"ROUTES_") {
			return nil, problemAt(where, variable+" is a setting, and this file holds only secrets: move it to the config file")
		}
		secrets[variable] = parts[2] + parts[3] + parts[4]
	}
	return secrets, nil
}
