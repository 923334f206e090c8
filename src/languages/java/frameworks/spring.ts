import type { Framework } from "../../../syntax/framework.ts";
import { oneOf } from "../../../syntax/hints/patterns.ts";

export const spring: Framework = {
  name: "Spring",
  conventions: [
    {
      decorators: oneOf(`SpringBootApplication Component Service Repository (Rest)?Controller(Advice)? Bean
        (Auto|Test)?Configuration ConfigurationProperties (Request|Get|Post|Put|Patch|Delete|Message)Mapping
        ExceptionHandler ModelAttribute InitBinder Scheduled (Event|Kafka|Rabbit|Jms)Listener Aspect`),
    },
  ],
};
