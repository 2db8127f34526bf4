<script setup lang="ts">
import { readyMade } from '../../../src-core/life/ready-made';
import { useWorkspaces } from '../../stores/workspaces';
import { setStage } from './actions';
import { usePlay } from './play';

const [play, workspaces] = [usePlay(), useWorkspaces()];
</script>

<template>
  <section
    v-if="
      !play.stage.actors.length && !play.stage.things.length && !play.take && workspaces.tool?.id === 'select'
    "
    class="chooser"
    aria-label="Ready-made scenes"
  >
    <h2>Bring your characters to life</h2>
    <p class="note">Start from a scene, or add an actor from the panel on the right.</p>
    <div>
      <button v-for="({ label, help }, name) in readyMade" :key="name" type="button" @click="setStage(name)">
        <strong>{{ label }}</strong>
        <span class="note">{{ help }}</span>
      </button>
    </div>
  </section>
</template>

<style scoped>
.chooser {
  position: absolute;
  top: 50%;
  left: 50%;
  width: min(640px, 90%);
  max-height: 90%;
  padding: 16px;
  overflow: auto;
  border-radius: 10px;
  background: var(--panel);
  box-shadow: var(--shadow);
  translate: -50% -50%;
}

h2 {
  margin: 0 0 2px;
  font-size: 15px;
}

div {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(180px, 1fr));
  gap: 6px;
  margin-top: 12px;
}

button {
  display: grid;
  align-content: start;
  gap: 2px;
  padding: 9px 11px;
  border-radius: var(--radius);
  background: var(--field);
  text-align: left;
}

button:hover {
  background: var(--accent-soft);
}
</style>
