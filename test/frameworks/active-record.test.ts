import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("finders and scopes give records, and associations their models", async () => {
  const edges = await edgesOf(`
-- app/models/owner.rb --
class Owner < ApplicationRecord
  has_many :puppies, class_name: "Pet"
  has_many :stories
  def remind = puppies.hungry.each { |pet| pet.feed }
  def read = stories.first.print
end
-- app/models/story.rb --
class Story < ApplicationRecord
  belongs_to :subject, polymorphic: true
  def print; end
end
-- app/models/pet.rb --
class Pet < ApplicationRecord
  belongs_to :owner
  scope :hungry, -> { where(fed: false) }
  def self.census; end
  def feed = owner.remind
end
-- app/services/vet.rb --
class Vet
  def one = Pet.find(1).feed
  def many = Pet.where(a: 1).order(:a).census
  def batches = Pet.hungry.find_each { |pet| pet.feed }
end
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "Owner ⇒ Pet",
      "Owner ⇒ Story",
      "Owner.read → Story.print",
      "Owner.remind → Pet.feed",
      "Pet ⇒ Owner",
      "Pet.feed → Owner.remind",
      "Vet.batches → Pet.feed",
      "Vet.many → Pet.census",
      "Vet.one → Pet.feed",
    ]
  `);
});
