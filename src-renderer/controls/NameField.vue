<script setup lang="ts">
const props = defineProps<{ label: string; name: string }>();
const emit = defineEmits<{ rename: [name: string] }>();

function leave(event: Event, keep: boolean): void {
  const input = event.target as HTMLInputElement;
  const typed = input.value.trim();
  input.value = props.name;
  if (keep && typed && typed !== props.name) emit('rename', typed);
  input.blur();
}
</script>

<template>
  <input
    class="field"
    :aria-label="label"
    :value="name"
    maxlength="100"
    spellcheck="false"
    @focus="($event.target as HTMLInputElement).select()"
    @change="leave($event, true)"
    @keydown.escape.stop="leave($event, false)"
  />
</template>

<style scoped>
.field {
  flex: 1;
}
</style>
