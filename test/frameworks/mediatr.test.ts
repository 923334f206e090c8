import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("sending a message leads to its handler", async () => {
  const edges = await edgesOf(`
-- Ship.cs --
record Ship : IRequest;
class Shipper : IRequestHandler<Ship> { public void Handle(Ship ship) {} }
-- Create.cs --
class Create {
  public record Command : IRequest<int>;
  class Handler : IRequestHandler<Command, int> { public int Handle(Command command) => 1; }
}
-- Delete.cs --
class Delete {
  public record Command : IRequest;
  class Handler : IRequestHandler<Command> { public void Handle(Command command) {} }
}
-- Api.cs --
class Api {
  void Post(IMediator mediator) { mediator.Send(new Ship()); }
  void Put(IMediator mediator, Create.Command command) { mediator.Send(command); }
}
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Api.Post → Ship",
      "Api.Post ⇒ Shipper.Handle",
      "Api.Put ⇒ Create.Handler.Handle",
    ]
  `);
});
