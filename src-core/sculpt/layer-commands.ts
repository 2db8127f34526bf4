import { recipeCommand } from '../body/commands';
import { byId, type Command } from '../document/command';
import { unusedName } from '../document/items';
import type { SculptLayer } from './layers';

export function addLayer(character: string, layer: SculptLayer): Command {
  return recipeCommand('Add layer', character, (recipe) => {
    const { layers } = (recipe.sculpt ??= { layers: [] });
    layers.push({ ...layer, name: unusedName(layer.name, layers) });
  });
}

export function changeLayer(
  label: string,
  character: string,
  id: string,
  values: Partial<Omit<SculptLayer, 'id'>>,
): Command {
  return recipeCommand(label, character, ({ sculpt }) =>
    Object.assign(byId(sculpt?.layers ?? [], id), values),
  );
}

export function removeLayer(character: string, id: string): Command {
  return recipeCommand('Delete layer', character, ({ sculpt }) => {
    if (sculpt) sculpt.layers = sculpt.layers.filter((layer) => layer.id !== id);
  });
}
